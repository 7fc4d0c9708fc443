"""Entries of several tables share a commit, and each still has its own fate."""

import asyncio
import threading
from dataclasses import replace

from tablee.engine.talk import Say
from tablee.store.journals import Journals, Overtaken
from tablee.web.scribe import Scribe
from tests.serving import run
from tests.store.stored import Stored


class Held(Journals):
    """A disk that takes its time over the first commit."""

    def __init__(self, database):
        super().__init__(database)
        self.busy, self.free, self.sizes = threading.Event(), threading.Event(), []

    def append_all(self, additions):
        self.sizes.append(len(additions))
        self.busy.set()
        self.free.wait(30)
        return super().append_all(additions)


def fates(journals, first, *others):
    async def write():
        scribe = Scribe(journals)
        writes = [scribe.write(first)]
        journals.busy.wait(30)
        writes += map(scribe.write, others)
        journals.free.set()
        return await asyncio.gather(*writes, return_exceptions=True)

    return run(write())


def test_those_that_wait_share_one_commit_and_one_that_is_behind_spoils_none(database):
    tables, journals = [Stored(database) for _table in range(4)], Held(database)
    additions = [table.prepare(Say("Hello")) for table in tables]
    tables[2].send(Say("From another server"))
    assert [type(fate) for fate in fates(journals, *additions)] == [type(None), type(None), Overtaken, type(None)]
    assert journals.sizes == [1, 3]
    assert [table.as_stored_in(database).length for table in tables] == [2, 2, 2, 2]
    assert tables[2].as_stored_in(database) == tables[2].table


def test_one_that_cannot_be_written_fails_alone_and_leaves_nothing(database):
    tables = [Stored(database) for _table in range(4)]
    additions = [table.prepare(Say("Hello")) for table in tables]
    additions[2] = replace(additions[2], files={"picture": object()})
    assert [fate is None for fate in fates(Held(database), *additions)] == [True, True, False, True]
    assert [table.as_stored_in(database).length for table in tables] == [2, 2, 1, 2]
