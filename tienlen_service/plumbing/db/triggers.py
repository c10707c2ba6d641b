"""Database triggers that refuse to change or delete history."""

from django.apps import apps
from django.db import connection, models

from tienlen_service.plumbing.db.transactions import on_sqlite

_MESSAGE = "history is append-only: rows cannot be changed or deleted"


class AppendOnly(models.Model):
    """Rows of these models are only ever added."""

    class Meta:
        abstract = True


def install(**_: object) -> None:
    """Runs after every migrate, because SQLite drops a table's triggers when it alters it."""
    lacking = missing()
    with connection.cursor() as cursor:
        for name, (table, event) in wanted().items():
            if name not in lacking:
                continue
            if on_sqlite():
                action = f"BEGIN SELECT RAISE(ABORT, '{_MESSAGE}'); END"
                cursor.execute(f"CREATE TRIGGER {name} BEFORE {event} ON {table} {action}")
                continue
            cursor.execute(
                "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
                "$$ BEGIN RAISE integrity_constraint_violation "
                f"USING MESSAGE = '{_MESSAGE}'; END $$"
            )
            each = "STATEMENT" if event == "TRUNCATE" else "ROW"
            cursor.execute(
                f"CREATE OR REPLACE TRIGGER {name} BEFORE {event} ON {table} "
                f"FOR EACH {each} EXECUTE FUNCTION refuse_change()"
            )


def missing() -> list[str]:
    """The names of the triggers that are not in place, or are switched off."""
    with connection.cursor() as cursor:
        if on_sqlite():
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        else:
            cursor.execute("SELECT tgname FROM pg_trigger WHERE tgenabled IN ('O', 'A')")
        present = {name for (name,) in cursor.fetchall()}
    return [name for name in wanted() if name not in present]


def wanted() -> dict[str, tuple[str, str]]:
    """Each trigger's table and event, by its name."""
    existing = connection.introspection.table_names()
    tables = [model._meta.db_table for model in apps.get_models() if issubclass(model, AppendOnly)]
    events = ("UPDATE", "DELETE") if on_sqlite() else ("UPDATE", "DELETE", "TRUNCATE")
    return {
        f"{table}_no_{event.lower()}": (table, event)
        for table in tables
        if table in existing
        for event in events
    }
