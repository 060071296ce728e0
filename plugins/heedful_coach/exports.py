"""The whole map as GraphML, and as the two CSV files that `neo4j-admin database import` takes."""

import csv
import io
from collections.abc import Collection, Iterable, Mapping, Sequence

from heedful import File

from .ontology import Lead, Ontology

EDGE_TYPE = "LEADS_TO"
NODE_HEADER = ("id:ID", "label", "intensity:float", "sessions:int", "part_of", ":LABEL")
EDGE_HEADER = (":START_ID", ":END_ID", ":TYPE", "relation", "sessions:int", "in_loop:boolean")
FORMULA_STARTS = ("=", "+", "-", "@")


def export(ontology: Ontology) -> tuple[File, ...]:
    ids = {concept.label: f"n{number}" for number, concept in enumerate(ontology.concepts, 1)}
    looping = ontology.looping()
    nodes = (
        (ids[c.label], _inert(c.label), c.intensity, c.sessions, _inert(c.part_of), c.kind.capitalize())
        for c in ontology.concepts
    )
    edges = (
        (ids[lead.source], ids[lead.target], EDGE_TYPE, lead.relation, lead.sessions, str(lead in looping).lower())
        for lead in ontology.leads
    )
    return (
        File("emotions.graphml", _graphml(ontology, ids, looping)),
        File("nodes.csv", _csv(NODE_HEADER, nodes)),
        File("relationships.csv", _csv(EDGE_HEADER, edges)),
    )


def _graphml(ontology: Ontology, ids: Mapping[str, str], looping: Collection[Lead]) -> bytes:
    import networkx as nx

    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    for c in ontology.concepts:
        details = {"kind": c.kind, "intensity": c.intensity, "sessions": c.sessions, "part_of": c.part_of}
        graph.add_node(ids[c.label], label=c.label, **details)
    for number, lead in enumerate(ontology.leads, 1):
        details = {"relation": lead.relation, "sessions": lead.sessions, "in_loop": lead in looping}
        graph.add_edge(ids[lead.source], ids[lead.target], f"e{number}", label=EDGE_TYPE, **details)
    nx.write_graphml(graph, written := io.BytesIO())
    return written.getvalue()


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    csv.writer(written := io.StringIO()).writerows([header, *rows])
    return written.getvalue().encode()


def _inert(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, and shows one that starts with an apostrophe."""
    return f"'{text}" if text.startswith(FORMULA_STARTS) else text
