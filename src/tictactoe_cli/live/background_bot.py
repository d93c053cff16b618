"""A user's bot that thinks on a thread, so that the keys and the screen go on meanwhile."""

from concurrent.futures import Future, ThreadPoolExecutor

from ..game.bots import Bot
from ..game.game import Game


class BackgroundBot:
    def __init__(self, bot: Bot) -> None:
        self._bot, self._thread = bot, ThreadPoolExecutor(1)
        self._game: Game | None = None
        self._answer: Future[int] | None = None

    def answer(self, game: Game) -> Future[int]:
        """Its move in `game`. It is asked once, however often this is called."""
        if not self._answer or game is not self._game:
            self._game, self._answer = game, self._thread.submit(self._bot.choose, game.states[-1])
        return self._answer

    def close(self) -> None:
        if self._answer and not self._answer.done():
            self._thread.shutdown(wait=False, cancel_futures=True)
            self._bot.kill()
        self._thread.shutdown()
        self._bot.close()
