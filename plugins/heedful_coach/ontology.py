"""Adds a person's emotion graphs up into one, and finds its loops. Pure functions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean, mode
from typing import TYPE_CHECKING

from .schemas import Kind, Relation
from .session import Trace

if TYPE_CHECKING:
    import networkx as nx

LONGEST_LOOP = 6
LOOPS_CONSIDERED = 500
NOT_A_CAUSE: Relation = "conflicts_with"
"""Two things that pull against each other do not feed each other, so this relation closes no loop."""


@dataclass(frozen=True, slots=True)
class Concept:
    label: str
    kind: Kind
    intensity: float
    sessions: int
    part_of: str


@dataclass(frozen=True, slots=True)
class Lead:
    """A `LEADS_TO` edge between two concepts, by their labels."""

    source: str
    target: str
    relation: Relation
    sessions: int


@dataclass(frozen=True, slots=True)
class Ontology:
    """Each list has what came up most often first, and among equals the latest."""

    concepts: Sequence[Concept]
    leads: Sequence[Lead]
    patterns: Sequence[tuple[str, int]]

    def strongest(self, concepts: int, leads: int) -> "Ontology":
        kept = {concept.label for concept in self.concepts[:concepts]}
        between = [lead for lead in self.leads if {lead.source, lead.target} <= kept]
        return Ontology(self.concepts[:concepts], between[:leads], self.patterns)

    def looping(self) -> set[Lead]:
        """The edges that lie on some loop."""
        import networkx as nx

        groups = enumerate(nx.strongly_connected_components(self._causes()))
        group_of = {label: number for number, labels in groups for label in labels}
        return {lead for lead in self.causal() if group_of[lead.source] == group_of[lead.target]}

    def loops(self) -> list[list[str]]:
        """As labels, from each loop's most frequent concept. The one whose rarest edge is commonest comes first."""
        import networkx as nx

        causes, rank = self._causes(), {concept.label: rank for rank, concept in enumerate(self.concepts)}
        loops = []
        for cycle in islice(nx.simple_cycles(causes, length_bound=LONGEST_LOOP), LOOPS_CONSIDERED):
            start = cycle.index(min(cycle, key=rank.__getitem__))
            loops.append(cycle[start:] + cycle[:start])

        def order(loop: list[str]) -> tuple[int, int, list[int]]:
            rarest = min(causes.edges[edge]["sessions"] for edge in zip(loop, [*loop[1:], loop[0]], strict=True))
            return -rarest, len(loop), [rank[label] for label in loop]

        return sorted(loops, key=order)

    def causal(self) -> list[Lead]:
        return [lead for lead in self.leads if lead.relation != NOT_A_CAUSE]

    def _causes(self) -> "nx.DiGraph[str]":
        import networkx as nx

        return nx.DiGraph((lead.source, lead.target, {"sessions": lead.sessions}) for lead in self.causal()[::-1])


def accumulate(traces: Sequence[Trace]) -> Ontology:
    """Labels that differ only in case are one concept, spelled as it was last."""
    spellings: dict[str, str] = {}

    def spelled(label: str) -> str:
        return spellings.setdefault(label.casefold(), label)

    seen: defaultdict[str, list[tuple[Kind, float, str]]] = defaultdict(list)
    edges: Counter[tuple[str, str, Relation]] = Counter()
    for trace in reversed(traces):
        for label, kind, intensity, whole in trace.nodes:
            seen[spelled(label)].append((kind, intensity, whole))
        drawn = dict.fromkeys((spelled(source), spelled(target), how) for source, target, how in trace.edges)
        edges.update(edge for edge in drawn if edge[0] != edge[1])
    concepts = []
    for label, times in seen.items():
        kinds, intensities, wholes = zip(*times, strict=True)
        whole = next((spelled(whole) for whole in wholes if whole and spelled(whole) != label), "")
        concepts.append(Concept(label, mode(kinds), round(fmean(intensities), 2), len(times), whole))
    return Ontology(
        sorted(concepts, key=lambda concept: -concept.sessions),
        [Lead(*edge, sessions) for edge, sessions in edges.most_common()],
        Counter(spelled(trace.pattern) for trace in reversed(traces) if trace.pattern).most_common(),
    )
