"""What the model is asked to fill in. Docstrings and descriptions here are sent to it as part of the schema."""

import unicodedata
from enum import StrEnum
from functools import partial
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from heedful import shorten


def _tidy(limit: int, text: str) -> str:
    """One line of bounded length, without the characters that XML cannot hold."""
    return shorten("".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in text), limit)


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("must not be blank")
    return text


Share = Annotated[float, Field(ge=0, le=1)]
Label = Annotated[str, AfterValidator(partial(_tidy, 60))]
Name = Annotated[Label, AfterValidator(_not_blank)]
Line = Annotated[str, AfterValidator(partial(_tidy, 500))]
Sentence = Annotated[Line, AfterValidator(_not_blank)]
Kind = Literal["situation", "thought", "emotion", "behaviour"]
Relation = Literal["causes", "amplifies", "triggers", "conflicts_with", "exacerbates"]
Risk = Literal["none", "check", "urgent", "friend"]


class Strategy(StrEnum):
    EMPATHETIC = "empathetic"
    REFRAMING = "reframing"
    SOLUTION = "solution"


class Citation(BaseModel):
    source: Label = Field(description="The id of a <source>")
    quote: Line = Field(description="A few consecutive words, copied exactly from it and not translated")


class GraphNode(BaseModel):
    label: Name = Field(description="One to four words, different for each node")
    kind: Kind
    intensity: Share
    part_of: Label = Field(description="For an emotion that is a shade of a broader one, that one; else empty")
    citation: Citation


class GraphEdge(BaseModel):
    """The source node leads to the target node. Both are given by their labels."""

    source: Name
    target: Name
    relation: Relation


class EmotionGraph(BaseModel):
    nodes: list[GraphNode] = Field(min_length=1, max_length=20)
    edges: list[GraphEdge]
    pattern: Name = Field(description="The core pattern, named kindly in a few everyday words")

    @model_validator(mode="after")
    def _edges_join_nodes(self) -> Self:
        labels = {node.label.casefold() for node in self.nodes}
        if any(end.casefold() not in labels for edge in self.edges for end in (edge.source, edge.target)):
            raise ValueError("an edge ends at no node")
        return self


class Candidates(BaseModel):
    """How the person comes across, and how each strategy would answer them."""

    urgency: Share = Field(description="How pressing it feels to them")
    analytical_style: Share = Field(description="How much they reason about causes and evidence")
    distortion: Share = Field(description="How much they overgeneralise, catastrophise or read minds")
    action_orientation: Share = Field(description="How ready they are to do something")
    goal_clarity: Share = Field(description="How clearly they know what they want")
    empathetic: Sentence = Field(description="One sentence: how to acknowledge and steady them")
    reframing: Sentence = Field(description="One sentence: which thought to test, and how")
    solution: Sentence = Field(description="One sentence: what practical move to suggest")

    def plan(self, strategy: Strategy) -> str:
        return str(getattr(self, strategy))


class Claim(BaseModel):
    citations: list[Citation] = Field(description="One to three")
    plain: Sentence = Field(description="The claim, stated outright")
    hedged: Sentence = Field(description="The same claim offered as an impression, as in 'It sounds as if ...'")


class Answer(BaseModel):
    risk: Risk = Field(
        description="Of suicide or self-harm. check: may be at risk; urgent: wants to die, has a plan or is in "
        "danger; friend: someone else is. Idioms and ordinary stress are none."
    )
    situation: Claim = Field(description="What happened")
    emotion: Claim = Field(description="What they feel")
    valence: float = Field(ge=-1, le=1, description="How unpleasant (-1) or pleasant (1) that feeling is")
    context: Claim = Field(description="The pattern or background that keeps it going")
    chosen: Strategy
    strategy: Claim = Field(description="Why the chosen strategy suits them")
    response: Claim = Field(description="The help itself, in up to three sentences. Answer their question, if any.")
    opening: Sentence = Field(description="One short, warm sentence that claims nothing about them")
    step: Sentence = Field(description="One small thing to do next, as an imperative of up to 20 words with no date")


class Speech(BaseModel):
    speaker: Literal["host", "cohost"]
    text: Sentence


class Scene(BaseModel):
    citations: list[Citation] = Field(description="One to three")
    lines: list[Speech] = Field(min_length=1, description="Two to four")


class Episode(BaseModel):
    title: Name
    setting: Scene
    own_view: Scene = Field(description="How the listener saw it")
    other_view: Scene = Field(description="How the other person may have seen it or, with none, a kind outsider")
    chosen: Strategy = Field(description="The strategy that the turning point follows")
    turning_point: Scene
    lesson: Scene
