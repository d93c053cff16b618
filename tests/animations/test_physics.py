import pytest

from tictactoe_cli.animations.physics import (
    GRAVITY,
    TICK,
    TOP_SPEED,
    FallingObject,
    PhysicsEngine,
    phases_of,
)

FLOOR = {(x, 5) for x in range(1, 10)}
WALLS = {(x, y) for x in (0, 10) for y in range(12)}


def run(engine, bodies, ticks):
    for _ in range(ticks):
        engine.step(bodies)
        yield


def test_gravity_adds_up_to_a_top_speed():
    body = FallingObject(0, 0)
    speeds = [body.vy for _ in run(PhysicsEngine([], 1000), [body], 40)]
    assert speeds[:2] == pytest.approx([GRAVITY * TICK, 2 * GRAVITY * TICK])
    assert max(speeds) == speeds[-1] == TOP_SPEED
    assert body.y == pytest.approx(sum(speeds) * TICK)


def test_an_object_is_inactive_once_below_the_screen():
    body = FallingObject(0, 0)
    for _ in run(PhysicsEngine([], 8), [body], 30):
        assert body.active == (body.y < 7.75)
    assert not body.active


def test_a_strike_bounces_kicks_and_reverses_the_spin():
    body = FallingObject(5, 3.5, vy=20, angular_velocity=4)
    PhysicsEngine(FLOOR | WALLS, 20).step([body])
    assert (body.y, body.angular_velocity) == (4, -4)
    assert body.vy < 0
    assert body.vx != 0


def test_a_struck_floor_opens_from_its_middle_and_the_walls_stay():
    engine = PhysicsEngine(FLOOR | WALLS, 20)
    floors = [
        "".join("=" if (x, 5) in engine.obstacles else " " for x in range(11))
        for _ in run(engine, [FallingObject(2, 4, vy=20)], 4)
    ]
    assert floors == ["===========", "====   ====", "===     ===", "=         ="]
    assert engine.obstacles == WALLS


@pytest.mark.parametrize("side", [-1, 1])
def test_an_object_glances_off_a_peg_to_its_side_and_spins_the_other_way(side):
    body = FallingObject(4 + side, 3.5, vy=20, angular_velocity=4, phases=phases_of([["███"]]))
    engine = PhysicsEngine([], 20, pegs=[(5, 5)])
    assert engine.move(body, [], TICK) == (5, 5)
    assert (body.y, body.angular_velocity) == (4, -4)
    assert body.vx * side > 0 > body.vy
    assert not any(engine.move(body, [], TICK) for _ in range(30))
    assert (body.active, engine.obstacles) == (False, {(5, 5)})


@pytest.mark.parametrize(
    "body",
    [
        FallingObject(0, 5, vx=900),
        FallingObject(5, 9, vy=-900),
        FallingObject(4, 5, angular_velocity=20, phases=phases_of([["█ "], ["██"]])),
    ],
    ids=["from the side", "from below", "by its spin"],
)
def test_nothing_passes_through_a_peg(body):
    engine = PhysicsEngine([], 20, pegs=[(5, 5)])
    assert engine.move(body, [], TICK) == (5, 5)
    assert body.pose in [(4, 10, 0), (5, 12, 0)]


def test_a_fast_object_does_not_pass_through_a_wall():
    body = FallingObject(5, 0, vx=900)
    PhysicsEngine(WALLS, 20).step([body])
    assert body.x == 9
    assert body.vx < 0


def test_it_is_the_ink_that_collides():
    body = FallingObject(1, 0, vx=-200, phases=phases_of([["   █   "]]))
    PhysicsEngine(WALLS, 20).step([body])
    assert body.x == -2


def test_a_falling_object_knocks_a_waiting_one_loose_and_stays_above_it():
    upper, lower = FallingObject(0, 0), FallingObject(0, 4, held=True)
    beside = FallingObject(5, 4, held=True)
    for _ in run(PhysicsEngine([], 100), [upper, lower, beside], 25):
        assert upper.pose[1] + 2 <= lower.pose[1]
    assert lower.y > 8
    assert beside.y == 4
