from dataclasses import replace

from pearls.game import GAME, Dive, Diver, Join

from tablee.gamekit import Trial, World, check_conformance


def propose(world, seat, chance):
    mine = [diver for diver in world.all(Diver) if seat.controls(diver.owner)]
    return Dive(chance.choice(mine).id) if mine else Join(seat.name)


def vary_secrets(world, seat, chance):
    return World(each if seat.controls(each.owner) else replace(each, pearls=chance.randrange(99)) for each in world)


def test_conformance():
    check_conformance(Trial(GAME, propose, vary_secrets), seed=1)
