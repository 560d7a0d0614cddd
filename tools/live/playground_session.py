"""The playground's page: an explorer, and also the choice of the model, a table and a link."""

from typing import Any

from svmlearn.errors import InputError
from svmlearn.explorers.interaction import Interaction
from tools.live import links
from tools.live.playground import MODELS, Classification, Playground, Regression, kind_for
from tools.live.session import Json, Session, menu
from tools.live.table import Table


class PlaygroundSession(Session):
    """Classification and regression each keep their points while the other is shown."""

    def __init__(self, link: str = "") -> None:
        self.sides: dict[type[Playground], Interaction] = {}
        self.news: Json = {}  # sent with the next state only
        self._show(Classification())
        if link:
            self.receive("restore", link=link)

    @property
    def explorer(self) -> Playground:
        assert isinstance(self.interaction.view, Playground)
        return self.interaction.view

    def receive(self, kind: str, **message: Any) -> None:
        """Also handle "table", "link" and "restore". Bad input leaves everything as it was."""
        explorer = self.explorer
        try:
            if kind == "table":
                self._read(**message)
            elif kind == "link":
                self.news["link"] = links.link_to(explorer)
            elif kind == "restore":
                self._show(links.restore(message["link"]))
            elif kind == "set" and message["name"] == "model":
                self._choose_model([*MODELS][message["index"]])
            elif kind == "preset" and explorer.own_data and message["preset"] in explorer.stock():
                self._replace(type(explorer)(message["preset"]))
            else:
                super().receive(kind, **message)
        except InputError as error:
            self.news |= {"problem": str(error), "about": kind}

    def state(self) -> Json:
        state, explorer = super().state(), self.explorer
        state["controls"].insert(0, menu("model", "model", MODELS, explorer.model))
        state["presets"]["options"] += explorer.stock() if explorer.own_data else []
        state["certificate"] = explorer.certificate.table().html() if explorer.certificate else ""
        news, self.news = self.news, {}
        return state | news

    def _show(self, explorer: Playground) -> None:
        self.interaction = self.sides[type(explorer)] = Interaction(explorer)

    def _replace(self, explorer: Playground) -> None:
        """New data keep the chosen kernel, and the model if it suits them."""
        if type(explorer) is type(self.explorer):
            explorer.model = self.explorer.model
        explorer.values["kernel"] = self.explorer["kernel"]
        self._show(explorer)

    def _choose_model(self, model: str) -> None:
        kind = kind_for(model)
        if kind in self.sides:
            self.interaction = self.sides[kind]
        else:
            self._replace(kind())
        self.explorer.model = model

    def _read(self, text: str, chosen: list[int] | None = None) -> None:
        table = Table.parse(text)
        chosen = chosen or table.usual_choice()
        self.news["table"] = {"names": table.names, "chosen": chosen, "rows": len(table.rows)}
        kind = Classification if len(chosen) == 3 else Regression
        self._replace(kind.of_table([table.names[j] for j in chosen], table.columns(chosen)))
