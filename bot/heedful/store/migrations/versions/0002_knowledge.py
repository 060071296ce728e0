"""Mentions, facts and the evidence for insights."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "evidence",
        sa.Column("insight", sa.BigInteger(), nullable=False),
        sa.Column("memory", sa.BigInteger(), nullable=False),
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("reach", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["insight"], ["memories.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["memory"], ["memories.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("insight", "memory"),
    )
    op.create_index("evidence_by_memory", "evidence", ["memory"])
    op.create_table(
        "facts",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("memory", sa.BigInteger(), nullable=False),
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("reach", sa.Text(), nullable=False),
        sa.Column("about_speaker", sa.Boolean(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("subject_word", sa.Text(), nullable=False),
        sa.Column("relation", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("value_word", sa.Text(), nullable=False),
        sa.Column("stance", sa.Text(), nullable=False),
        sa.Column("valid_from", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["memory"], ["memories.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("facts_by_memory", "facts", ["memory"])
    op.create_index("facts_by_person", "facts", ["person", "id"])
    op.create_index("facts_by_place", "facts", ["place", "id"])
    op.create_index("facts_by_subject", "facts", ["subject_word", "place"])
    op.create_index("facts_by_value", "facts", ["value_word", "place"])
    op.create_table(
        "mentions",
        sa.Column("memory", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("reach", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("sentiment", sa.Float(), nullable=True),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["memory"], ["memories.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("memory", "key"),
    )
    op.create_index("mentions_by_person", "mentions", ["person", "key"])
    op.create_index("mentions_by_place", "mentions", ["place", "key"])
