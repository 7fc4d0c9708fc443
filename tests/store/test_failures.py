"""Disks and files that let the host down, and the commands that set things right."""

import os
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import event

from tablee.engine.talk import Say
from tablee.store.database import DATABASE_FILE, Database
from tablee.store.failures import StoreFailure
from tests.store.stored import Stored


def stored_in(folder):
    with closing(Database.in_folder(folder)) as database:
        table = Stored(database)
        for _line in range(10):
            table.send(Say("x" * 4000))
    return table


@pytest.mark.parametrize(
    ("pragma", "message"), [("max_page_count=1", "disk is full"), ("query_only=ON", "cannot write")]
)
def test_a_full_or_read_only_disk_refuses_and_leaves_the_table_as_it_was(tmp_path, pragma, message):
    def cripple(connection, *_record):
        connection.execute(f"PRAGMA {pragma}")

    with closing(Database.in_folder(tmp_path)) as database:
        table = Stored(database)
        event.listen(database.engine, "checkout", cripple)
        with pytest.raises(StoreFailure, match=message):
            table.send(Say("x" * 5000))
        assert table.as_stored_in(database) == table.table
        event.remove(database.engine, "checkout", cripple)
        database.engine.dispose()
        table.send(Say("x" * 5000))
        assert table.as_stored_in(database).length == 2


@contextmanager
def without_privileges():
    was = os.geteuid()
    os.seteuid(was or 65534)
    try:
        yield
    finally:
        os.seteuid(was)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_a_read_only_folder_is_named():
    with tempfile.TemporaryDirectory() as scratch:
        stored_in(folder := Path(scratch))
        for path in (*folder.iterdir(), folder):
            path.chmod(0o555)
        with without_privileges(), pytest.raises(StoreFailure) as failure:
            Database.in_folder(folder)
        assert "cannot write" in str(failure.value)
        assert scratch in str(failure.value)


@pytest.mark.parametrize("place", [0, 3 * 4096])
def test_a_damaged_database_is_reported_never_overwritten_and_can_be_restored(tmp_path, cli, place):
    table, file = stored_in(tmp_path), tmp_path / DATABASE_FILE
    assert cli("backup", tmp_path / "good", "--data", tmp_path).code == 0
    data = file.read_bytes()
    file.write_bytes(damaged := data[:place] + b"\xff" * 9000 + data[place + 9000 :])
    ran = cli("backup", "--data", tmp_path)
    assert (ran.code, "is damaged" in ran.err, file.read_bytes()) == (2, True, damaged)
    assert cli("restore", tmp_path / "good", "--data", tmp_path).code == 0
    assert next(tmp_path.glob(f"damaged-*/{DATABASE_FILE}")).read_bytes() == damaged
    with closing(Database.in_folder(tmp_path)) as database:
        assert table.as_stored_in(database) == table.table


def test_another_program_s_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    before = (tmp_path / DATABASE_FILE).read_bytes()
    with pytest.raises(StoreFailure, match="not Tablée's"):
        Database.in_folder(tmp_path)
    assert (tmp_path / DATABASE_FILE).read_bytes() == before


def test_one_command_moves_an_installation_to_postgresql(tmp_path, cli, postgres):
    table, url = stored_in(tmp_path), postgres.new_database()
    assert "1 table moved" in cli("host", "move", url, "--data", tmp_path).out
    assert "already holds tables" in cli("host", "move", url, "--data", tmp_path).err
    assert cli("host", "tables", "--database", url, "--json").json[0]["name"] == "Le Bois"
    with closing(Database.open(tmp_path, url)) as database:
        assert table.as_stored_in(database) == table.table


def test_a_wrong_folder_or_address_is_named(tmp_path, cli):
    assert "There are no tables in" in cli("backup", "--data", tmp_path / "typo").err
    assert "looks like postgresql://" in cli("backup", "--database", "mysql://localhost/x").err
