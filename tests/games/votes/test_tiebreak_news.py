from games.inbox.models import Kind, Letter, Note
from mafiasite.accounts.models import User


def test_the_dead_player_who_must_break_a_tie_is_told_and_nobody_else(classic_day, settings):
    settings.MAIL_ENABLED = True
    User.objects.update(email="someone@example.org")
    classic_day.vote("Ann", "Dan")
    classic_day.vote("Dan", "Ann")
    classic_day.reach_deadline()
    classic_day.reach_deadline()
    notes, letters = (
        list(model.objects.filter(kind=Kind.LINE).values_list("user__username", "text"))
        for model in (Note, Letter)
    )
    assert notes == [("Gus", "You are asked to break a tie.")]
    assert letters == [("Gus", "You have a private message.")]
    note = Note.objects.get(kind=Kind.LINE)
    assert note.number == classic_day.posts(note.room)[-1].number
