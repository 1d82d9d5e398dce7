"""A player in the rush: they talk and vote, and send an order once night has fallen."""

import asyncio
import re
import secrets
import time
from contextlib import suppress
from random import Random

from benchmarks.rush_pages import CHAT, THREAD, Page
from benchmarks.talk import talk

SECONDS_TO_DECIDE = (2, 10)


class Player(Page):
    async def talk(self, chance: Random, until: float, seconds_between: float) -> None:
        due = time.time()
        while (due := due + chance.expovariate(1 / seconds_between)) < until:
            await asyncio.sleep(due - time.time())
            mark = f"mark{self.port}x{secrets.token_hex(6)}"
            text, room = f"{talk(chance)} {mark}", THREAD
            if self.name in self.game["gang"] and chance.random() < 0.4:
                room = CHAT
            elif wagon := self.game.get("wagon"):
                text += f"\n\n/vote {wagon}"
            elif chance.random() < 0.5:
                text += f"\n\n/vote {chance.choice(list(self.game['players']))}"
            await self._post(room, text, mark)

    async def order(self, chance: Random, until: float) -> None:
        """By the first form that the night gives them, if any."""
        with suppress(TimeoutError):
            forms = await asyncio.wait_for(asyncio.shield(self.night_forms), until - time.time())
            form = forms.partition("</form>")[0]
            ability = re.search(r'name="ability" value="(\w+)"', form)
            targets = re.findall(r'<option value="(\d+)"', form.partition("</select>")[0])
            if ability and targets:
                await asyncio.sleep(chance.uniform(*SECONDS_TO_DECIDE))
                sent = self._form(ability=ability[1], target=chance.choice(targets))
                await self.ask(f"{self.url}act/", self.seen.orders, sent)
                await self.load()

    async def _post(self, room: str, text: str, mark: str) -> None:
        address = f"{self.url}rooms/{room}/"
        headers, _ = await self.ask(address, self.seen.replies, self._form(text=text))
        if "posted" in headers.get("HX-Trigger", ""):
            self.seen.accepted.append(mark)
            asyncio.get_running_loop().call_later(1, self._look_unless_heard, room, mark)
        elif headers:
            self.seen.refused += 1

    def _look_unless_heard(self, room: str, mark: str) -> None:
        if (room, mark) not in self.heard:
            self.refresh()

    def _form(self, **fields: str) -> dict[str, str]:
        return {"phase": self.turn, "key": secrets.token_hex(12), **fields}
