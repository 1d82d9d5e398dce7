"""Who may host a game on this site."""

from games.models import HostingPermit, HostingRules
from mafiasite.accounts.models import User

NOT_APPROVED = "Only approved members may host on this site. You can ask under “Host a game”."


def may_host(user: User) -> bool:
    if user.is_staff or not HostingRules.in_force().approved_only:
        return True
    approved = HostingPermit.objects.filter(standing=HostingPermit.Standing.APPROVED)
    return approved.filter(user=user).exists()
