<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="referee" tests="51" failures="44" errors="0" time="7.737">
    <testsuite name="naive.rules" tests="21" disabled="0" errors="0" failures="14" time="3.443">
        <testcase name="right-lifts-west" classname="naive.rules" time="0.089">
        </testcase>
        <testcase name="left-lifts-east" classname="naive.rules" time="0.145">
        </testcase>
        <testcase name="down-lifts-north" classname="naive.rules" time="0.107">
        </testcase>
        <testcase name="up-lifts-south" classname="naive.rules" time="0.122">
        </testcase>
        <testcase name="bottom-needs-two" classname="naive.rules" time="0.150">
        </testcase>
        <testcase name="side-six-stays-put" classname="naive.rules" time="0.145">
            <failure message="unsolved: after 1 roll, the dice form 2 groups instead of one: [0], [1]" type="unsolved">after 1 roll, the dice form 2 groups instead of one: [0], [1]
The board after roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1   [@0 TOP]         .            .          1 TOP
y=2       .            .            .            .
y=3       .            .            .            .
A shortest solution (3 rolls): 0 RIGHT, 0 RIGHT, 0 DOWN
</failure>
        </testcase>
        <testcase name="far-die-too-far" classname="naive.rules" time="0.150">
            <failure message="illegal-roll: roll 1 (1 LEFT): die 1 at (2,0) is outside Rossi&apos;s group: he stands on die 0 and can reach only die 0, walking over dice that touch along an edge" type="illegal-roll">roll 1 (1 LEFT): die 1 at (2,0) is outside Rossi&apos;s group: he stands on die 0
and can reach only die 0, walking over dice that touch along an edge
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0   [@0 TOP]         .         1 EAST          .
y=1       .            .            .            .
y=2       .            .            .            .
y=3       .            .            .            .
A shortest solution (5 rolls): 0 DOWN, 0 RIGHT, 0 UP, 1 DOWN, 1 LEFT
</failure>
        </testcase>
        <testcase name="rossi-follows-roll" classname="naive.rules" time="0.145">
            <failure message="illegal-roll: roll 1 (2 UP): die 2 cannot roll to (3,2): that cell is taken by die 0" type="illegal-roll">roll 1 (2 UP): die 2 cannot roll to (3,2): that cell is taken by die 0
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .            .            .         [1 TOP]
y=2       .            .            .        [@0 TOP]
y=3       .            .            .        [2 SOUTH]
A shortest solution (2 rolls): 2 LEFT, 2 UP
</failure>
        </testcase>
        <testcase name="iron-never-moves" classname="naive.rules" time="0.210">
            <failure message="illegal-roll: roll 1 (2 UP): die 2 cannot roll to (1,2): that cell is taken by die 1" type="illegal-roll">roll 1 (2 UP): die 2 cannot roll to (1,2): that cell is taken by die 1
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .            .            .            .
y=2       .        [1 IRON]         .            .
y=3       .        [2 SOUTH]    [@0 TOP]         .
A shortest solution (5 rolls): 0 RIGHT, 0 UP, 0 LEFT, 2 LEFT, 2 UP
</failure>
        </testcase>
        <testcase name="walk-over-iron" classname="naive.rules" time="0.121">
            <failure message="illegal-roll: roll 2 (2 UP): die 2 at (3,2) is outside Rossi&apos;s group: he stands on die 0 and can reach only dice 0, 1, walking over dice that touch along an edge" type="illegal-roll">roll 2 (2 UP): die 2 at (3,2) is outside Rossi&apos;s group: he stands on die 0 and
can reach only dice 0, 1, walking over dice that touch along an edge
The board before roll 2:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .        [@0 TOP]     [1 IRON]         .
y=2       .            .            .         2 SOUTH
y=3       .            .            .            .
The answer: 0 UP, 2 UP
A shortest solution (4 rolls): 0 RIGHT, 2 UP, 0 LEFT, 0 UP
</failure>
        </testcase>
        <testcase name="no-diagonal-walk" classname="naive.rules" time="0.149">
            <failure message="illegal-roll: roll 1 (0 DOWN): die 0 cannot roll to (3,3): that cell is taken by die 1" type="illegal-roll">roll 1 (0 DOWN): die 0 cannot roll to (3,3): that cell is taken by die 1
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .            .            .            .
y=2       .            .            .       [@0 NORTH]
y=3       .            .            .        [1 EAST]
A shortest solution (4 rolls): 0 LEFT, 0 DOWN, 1 UP, 1 LEFT
</failure>
        </testcase>
        <testcase name="no-diagonal-group" classname="naive.rules" time="0.229">
            <failure message="unsolved: after 1 roll, the dice form 2 groups instead of one: [0], [1]" type="unsolved">after 1 roll, the dice form 2 groups instead of one: [0], [1]
The board after roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1     1 TOP          .            .            .
y=2       .            .            .        [@0 TOP]
y=3       .            .            .            .
A shortest solution (4 rolls): 0 DOWN, 0 LEFT, 0 UP, 0 UP
</failure>
        </testcase>
        <testcase name="end-as-one-group" classname="naive.rules" time="0.214">
            <failure message="unsolved: after 1 roll, the dice form 2 groups instead of one: [0], [1]" type="unsolved">after 1 roll, the dice form 2 groups instead of one: [0], [1]
The board after roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .            .            .            .
y=2     1 TOP          .        [@0 TOP]         .
y=3       .            .            .            .
A shortest solution (2 rolls): 0 LEFT, 0 UP
</failure>
        </testcase>
        <testcase name="iron-joins-group" classname="naive.rules" time="0.139">
            <failure message="unsolved: the answer is empty, but the dice form 2 groups instead of one: [0], [1, 2]" type="unsolved">the answer is empty, but the dice form 2 groups instead of one: [0], [1, 2]
The board at the start:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .         2 IRON        1 TOP          .
y=2   [@0 TOP]         .            .            .
y=3       .            .            .            .
A shortest solution (3 rolls): 0 DOWN, 0 RIGHT, 0 UP
</failure>
        </testcase>
        <testcase name="rows-do-not-wrap" classname="naive.rules" time="0.216">
            <failure message="unsolved: after 1 roll, the dice form 2 groups instead of one: [0], [1]" type="unsolved">after 1 roll, the dice form 2 groups instead of one: [0], [1]
The board after roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .            .            .          1 TOP
y=2       .            .            .            .
y=3   [@0 TOP]         .            .            .
A shortest solution (3 rolls): 0 RIGHT, 0 UP, 0 UP
</failure>
        </testcase>
        <testcase name="stay-on-the-board" classname="naive.rules" time="0.158">
            <failure message="unsolved: after 1 roll, the dice form 2 groups instead of one: [0, 2], [1]" type="unsolved">after 1 roll, the dice form 2 groups instead of one: [0, 2], [1]
The board after roll 1:
         x=0          x=1          x=2          x=3
y=0   [@1 TOP]         .            .            .
y=1       .          0 TOP          .            .
y=2       .         2 IRON          .            .
y=3       .            .            .            .
A shortest solution (5 rolls): 1 UP, 1 RIGHT, 1 RIGHT, 1 DOWN, 1 DOWN
</failure>
        </testcase>
        <testcase name="taken-cell-blocks" classname="naive.rules" time="0.242">
            <failure message="illegal-roll: roll 1 (0 DOWN): die 0 at (0,3) would roll off the board" type="illegal-roll">roll 1 (0 DOWN): die 0 at (0,3) would roll off the board
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1     1 TOP          .            .            .
y=2       .            .            .            .
y=3  [@0 NORTH]        .            .            .
A shortest solution (5 rolls): 0 RIGHT, 0 RIGHT, 0 UP, 0 LEFT, 0 LEFT
</failure>
        </testcase>
        <testcase name="walk-to-neighbour" classname="naive.rules" time="0.148">
            <failure message="illegal-roll: roll 1 (1 DOWN): die 1 cannot roll to (3,1): that cell is taken by die 0" type="illegal-roll">roll 1 (1 DOWN): die 1 cannot roll to (3,1): that cell is taken by die 0
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .            .        [1 NORTH]
y=1       .            .            .        [@0 TOP]
y=2       .            .            .            .
y=3       .            .            .            .
A shortest solution (2 rolls): 1 LEFT, 1 DOWN
</failure>
        </testcase>
        <testcase name="group-limits-rolls" classname="naive.rules" time="0.151">
            <failure message="illegal-roll: roll 2 (1 UP): die 1 at (1,3) is outside Rossi&apos;s group: he stands on die 0 and can reach only die 0, walking over dice that touch along an edge" type="illegal-roll">roll 2 (1 UP): die 1 at (1,3) is outside Rossi&apos;s group: he stands on die 0 and
can reach only die 0, walking over dice that touch along an edge
The board before roll 2:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1     2 TOP          .        [@0 TOP]         .
y=2       .            .            .            .
y=3       .         1 SOUTH         .            .
The answer: 0 UP, 1 UP
A shortest solution (4 rolls): 0 LEFT, 1 LEFT, 1 UP, 0 UP
</failure>
        </testcase>
        <testcase name="already-solved" classname="naive.rules" time="0.205">
        </testcase>
        <testcase name="two-digit-id" classname="naive.rules" time="0.206">
        </testcase>
    </testsuite>
    <testsuite name="naive.small" tests="30" disabled="0" errors="0" failures="30" time="4.294">
        <testcase name="2-dice-01" classname="naive.small" time="0.147">
            <failure message="unsolved: after 1 roll, the dice form 2 groups instead of one: [0], [1]" type="unsolved">after 1 roll, the dice form 2 groups instead of one: [0], [1]
The board after roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .            .            .            .
y=2       .            .            .          1 TOP
y=3       .            .        [@0 TOP]         .
A shortest solution (4 rolls): 0 LEFT, 0 LEFT, 0 UP, 0 RIGHT
</failure>
        </testcase>
        <testcase name="2-dice-02" classname="naive.small" time="0.209">
            <failure message="illegal-roll: roll 2 (1 LEFT): die 1 at (2,0) is outside Rossi&apos;s group: he stands on die 0 and can reach only die 0, walking over dice that touch along an edge" type="illegal-roll">roll 2 (1 LEFT): die 1 at (2,0) is outside Rossi&apos;s group: he stands on die 0
and can reach only die 0, walking over dice that touch along an edge
The board before roll 2:
         x=0          x=1          x=2          x=3
y=0   [@0 TOP]         .         1 EAST          .
y=1       .            .            .            .
y=2       .            .            .            .
y=3       .            .            .            .
The answer: 0 UP, 1 LEFT
A shortest solution (4 rolls): 0 RIGHT, 0 UP, 1 DOWN, 1 LEFT
</failure>
        </testcase>
        <testcase name="2-dice-03" classname="naive.small" time="0.162">
            <failure message="illegal-roll: roll 1 (1 RIGHT): die 1 at (3,1) would roll off the board" type="illegal-roll">roll 1 (1 RIGHT): die 1 at (3,1) would roll off the board
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .            .            .        [1 WEST]
y=2       .            .            .        [@0 TOP]
y=3       .            .            .            .
A shortest solution (4 rolls): 1 UP, 1 LEFT, 1 DOWN, 1 DOWN
</failure>
        </testcase>
        <testcase name="2-dice-04" classname="naive.small" time="0.162">
            <failure message="unsolved: the answer is empty, but the dice form 2 groups instead of one: [0], [1]" type="unsolved">the answer is empty, but the dice form 2 groups instead of one: [0], [1]
The board at the start:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .        [@0 TOP]         .            .
y=2       .            .            .            .
y=3     1 TOP          .            .            .
A shortest solution (4 rolls): 0 RIGHT, 0 DOWN, 0 DOWN, 0 LEFT
</failure>
        </testcase>
        <testcase name="2-dice-05" classname="naive.small" time="0.142">
            <failure message="illegal-roll: roll 2 (1 UP): die 1 at (1,0) would roll off the board" type="illegal-roll">roll 2 (1 UP): die 1 at (1,0) would roll off the board
The board before roll 2:
         x=0          x=1          x=2          x=3
y=0   [@0 TOP]     [1 SOUTH]        .            .
y=1       .            .            .            .
y=2       .            .            .            .
y=3       .            .            .            .
The answer: 0 UP, 1 UP
A shortest solution (5 rolls): 0 UP, 1 RIGHT, 1 DOWN, 1 LEFT, 1 LEFT
</failure>
        </testcase>
        <testcase name="2-dice-06" classname="naive.small" time="0.139">
            <failure message="unsolved: after 2 rolls, the dice form 2 groups instead of one: [0], [1]" type="unsolved">after 2 rolls, the dice form 2 groups instead of one: [0], [1]
The board after roll 2:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .            .            .            .
y=2       .            .            .          0 TOP
y=3       .            .        [@1 TOP]         .
The answer: 0 DOWN, 1 LEFT
A shortest solution (5 rolls): 0 DOWN, 1 LEFT, 1 LEFT, 1 UP, 1 RIGHT
</failure>
        </testcase>
        <testcase name="2-dice-07" classname="naive.small" time="0.131">
            <failure message="unsolved: after 2 rolls, the dice form 2 groups instead of one: [0], [1]" type="unsolved">after 2 rolls, the dice form 2 groups instead of one: [0], [1]
The board after roll 2:
         x=0          x=1          x=2          x=3
y=0       .            .        [@1 TOP]         .
y=1       .          0 TOP          .            .
y=2       .            .            .            .
y=3       .            .            .            .
The answer: 0 LEFT, 1 RIGHT
A shortest solution (5 rolls): 0 LEFT, 1 RIGHT, 1 RIGHT, 1 DOWN, 1 LEFT
</failure>
        </testcase>
        <testcase name="2-dice-08" classname="naive.small" time="0.097">
            <failure message="illegal-roll: roll 3 (1 RIGHT): die 1 at (3,1) would roll off the board" type="illegal-roll">roll 3 (1 RIGHT): die 1 at (3,1) would roll off the board
The board before roll 3:
         x=0          x=1          x=2          x=3
y=0       .            .            .        [@0 TOP]
y=1       .            .            .        [1 WEST]
y=2       .            .            .            .
y=3       .            .            .            .
The answer: 0 RIGHT, 0 RIGHT, 1 RIGHT
A shortest solution (6 rolls): 0 RIGHT, 0 RIGHT, 1 DOWN, 1 LEFT, 1 UP, 1 UP
</failure>
        </testcase>
        <testcase name="2-dice-09" classname="naive.small" time="0.236">
            <failure message="illegal-roll: roll 3 (1 UP): die 1 at (1,0) is outside Rossi&apos;s group: he stands on die 0 and can reach only die 0, walking over dice that touch along an edge" type="illegal-roll">roll 3 (1 UP): die 1 at (1,0) is outside Rossi&apos;s group: he stands on die 0 and
can reach only die 0, walking over dice that touch along an edge
The board before roll 3:
         x=0          x=1          x=2          x=3
y=0       .         1 SOUTH         .            .
y=1       .            .            .            .
y=2       .            .        [@0 TOP]         .
y=3       .            .            .            .
The answer: 0 RIGHT, 0 RIGHT, 1 UP
A shortest solution (6 rolls): 0 UP, 0 UP, 1 RIGHT, 1 DOWN, 1 LEFT, 1 LEFT
</failure>
        </testcase>
        <testcase name="2-dice-10" classname="naive.small" time="0.069">
            <failure message="illegal-roll: roll 2 (1 LEFT): die 1 at (3,0) is outside Rossi&apos;s group: he stands on die 0 and can reach only die 0, walking over dice that touch along an edge" type="illegal-roll">roll 2 (1 LEFT): die 1 at (3,0) is outside Rossi&apos;s group: he stands on die 0
and can reach only die 0, walking over dice that touch along an edge
The board before roll 2:
         x=0          x=1          x=2          x=3
y=0       .            .            .         1 EAST
y=1       .            .            .            .
y=2       .            .        [@0 TOP]         .
y=3       .            .            .            .
The answer: 0 UP, 1 LEFT
A shortest solution (7 rolls): 0 UP, 0 LEFT, 0 UP, 0 UP, 0 RIGHT, 1 DOWN,
1 LEFT
</failure>
        </testcase>
        <testcase name="3-dice-01" classname="naive.small" time="0.070">
            <failure message="illegal-roll: roll 3 (1 DOWN): die 1 at (2,2) is outside Rossi&apos;s group: he stands on die 0 and can reach only die 0, walking over dice that touch along an edge" type="illegal-roll">roll 3 (1 DOWN): die 1 at (2,2) is outside Rossi&apos;s group: he stands on die 0
and can reach only die 0, walking over dice that touch along an edge
The board before roll 3:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .            .            .        [@0 TOP]
y=2       .            .         1 NORTH         .
y=3       .          2 TOP          .            .
The answer: 0 RIGHT, 0 RIGHT, 1 DOWN
A shortest solution (4 rolls): 0 DOWN, 1 DOWN, 0 LEFT, 0 DOWN
</failure>
        </testcase>
        <testcase name="3-dice-02" classname="naive.small" time="0.156">
            <failure message="unsolved: after 2 rolls, the dice form 3 groups instead of one: [0], [1], [2]" type="unsolved">after 2 rolls, the dice form 3 groups instead of one: [0], [1], [2]
The board after roll 2:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .        [@1 TOP]         .          2 TOP
y=2       .            .          0 TOP          .
y=3       .            .            .            .
The answer: 0 DOWN, 1 UP
A shortest solution (5 rolls): 0 DOWN, 1 UP, 1 UP, 1 RIGHT, 1 DOWN
</failure>
        </testcase>
        <testcase name="3-dice-03" classname="naive.small" time="0.125">
            <failure message="illegal-roll: roll 2 (1 RIGHT): die 1 at (1,1) is outside Rossi&apos;s group: he stands on die 0 and can reach only die 0, walking over dice that touch along an edge" type="illegal-roll">roll 2 (1 RIGHT): die 1 at (1,1) is outside Rossi&apos;s group: he stands on die 0
and can reach only die 0, walking over dice that touch along an edge
The board before roll 2:
         x=0          x=1          x=2          x=3
y=0    2 WEST          .            .            .
y=1       .         1 WEST          .        [@0 TOP]
y=2       .            .            .            .
y=3       .            .            .            .
The answer: 0 UP, 1 RIGHT
A shortest solution (6 rolls): 0 LEFT, 0 UP, 1 UP, 2 DOWN, 2 RIGHT, 1 RIGHT
</failure>
        </testcase>
        <testcase name="3-dice-04" classname="naive.small" time="0.137">
            <failure message="illegal-roll: roll 1 (0 RIGHT): die 0 cannot roll to (1,1): that cell is taken by die 1" type="illegal-roll">roll 1 (0 RIGHT): die 0 cannot roll to (1,1): that cell is taken by die 1
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1   [@0 WEST]    [1 EAST]         .            .
y=2   [2 EAST]         .            .            .
y=3       .            .            .            .
A shortest solution (6 rolls): 1 UP, 1 LEFT, 2 RIGHT, 2 UP, 2 UP, 0 RIGHT
</failure>
        </testcase>
        <testcase name="3-dice-05" classname="naive.small" time="0.181">
            <failure message="illegal-roll: roll 2 (1 RIGHT): die 1 at (3,1) would roll off the board" type="illegal-roll">roll 2 (1 RIGHT): die 1 at (3,1) would roll off the board
The board before roll 2:
         x=0          x=1          x=2          x=3
y=0       .            .          0 TOP          .
y=1     2 TOP          .            .        [@1 WEST]
y=2       .            .            .            .
y=3       .            .            .            .
The answer: 1 RIGHT, 1 RIGHT
A shortest solution (6 rolls): 1 LEFT, 1 UP, 0 DOWN, 0 LEFT, 1 LEFT, 0 UP
</failure>
        </testcase>
        <testcase name="3-dice-06" classname="naive.small" time="0.131">
            <failure message="illegal-roll: roll 2 (1 UP): die 1 at (3,2) is outside Rossi&apos;s group: he stands on die 0 and can reach only die 0, walking over dice that touch along an edge" type="illegal-roll">roll 2 (1 UP): die 1 at (3,2) is outside Rossi&apos;s group: he stands on die 0 and
can reach only die 0, walking over dice that touch along an edge
The board before roll 2:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .            .            .          2 TOP
y=2   [@0 TOP]         .            .         1 SOUTH
y=3       .            .            .            .
The answer: 0 UP, 1 UP
A shortest solution (7 rolls): 0 RIGHT, 0 RIGHT, 0 UP, 2 UP, 2 LEFT, 2 DOWN,
1 UP
</failure>
        </testcase>
        <testcase name="3-dice-07" classname="naive.small" time="0.191">
            <failure message="illegal-roll: roll 1 (0 LEFT): die 0 cannot roll to (1,3): that cell is taken by die 2" type="illegal-roll">roll 1 (0 LEFT): die 0 cannot roll to (1,3): that cell is taken by die 2
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .            .            .            .
y=2       .            .            .          1 TOP
y=3       .       [2 BOTTOM]    [@0 EAST]        .
A shortest solution (8 rolls): 2 UP, 2 RIGHT, 0 LEFT, 0 UP, 0 UP, 0 RIGHT,
0 RIGHT, 2 UP
</failure>
        </testcase>
        <testcase name="3-dice-08" classname="naive.small" time="0.108">
            <failure message="illegal-roll: roll 1 (0 RIGHT): die 0 at (3,3) would roll off the board" type="illegal-roll">roll 1 (0 RIGHT): die 0 at (3,3) would roll off the board
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .            .        2 BOTTOM
y=1       .         1 SOUTH         .            .
y=2       .            .            .            .
y=3       .            .            .       [@0 BOTTOM]
A shortest solution (9 rolls): 0 UP, 0 UP, 2 LEFT, 2 DOWN, 0 UP, 0 LEFT, 1 UP,
2 LEFT, 0 DOWN
</failure>
        </testcase>
        <testcase name="3-dice-09" classname="naive.small" time="0.129">
            <failure message="unsolved: after 1 roll, the dice form 3 groups instead of one: [0], [1], [2]" type="unsolved">after 1 roll, the dice form 3 groups instead of one: [0], [1], [2]
The board after roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .            .          1 TOP
y=1       .            .            .            .
y=2       .            .          2 TOP          .
y=3   [@0 TOP]         .            .            .
A shortest solution (9 rolls): 0 LEFT, 0 UP, 0 UP, 0 RIGHT, 0 RIGHT, 2 LEFT,
2 UP, 2 UP, 2 RIGHT
</failure>
        </testcase>
        <testcase name="3-dice-10" classname="naive.small" time="0.142">
            <failure message="illegal-roll: roll 2 (2 UP): die 2 at (3,0) is outside Rossi&apos;s group: he stands on die 0 and can reach only die 0, walking over dice that touch along an edge" type="illegal-roll">roll 2 (2 UP): die 2 at (3,0) is outside Rossi&apos;s group: he stands on die 0 and
can reach only die 0, walking over dice that touch along an edge
The board before roll 2:
         x=0          x=1          x=2          x=3
y=0   [@0 TOP]         .            .         2 SOUTH
y=1       .            .            .            .
y=2       .            .            .          1 TOP
y=3       .            .            .            .
The answer: 0 LEFT, 2 UP
A shortest solution (10 rolls): 0 RIGHT, 0 DOWN, 0 DOWN, 1 UP, 2 LEFT, 2 LEFT,
2 DOWN, 2 RIGHT, 1 DOWN, 2 RIGHT
</failure>
        </testcase>
        <testcase name="4-dice-01" classname="naive.small" time="0.143">
            <failure message="illegal-roll: roll 2 (1 LEFT): die 1 cannot roll to (1,0): that cell is taken by die 0" type="illegal-roll">roll 2 (1 LEFT): die 1 cannot roll to (1,0): that cell is taken by die 0
The board before roll 2:
         x=0          x=1          x=2          x=3
y=0       .        [@0 TOP]     [1 EAST]         .
y=1   3 BOTTOM         .            .            .
y=2       .            .          2 TOP          .
y=3       .            .            .            .
The answer: 0 RIGHT, 1 LEFT
A shortest solution (5 rolls): 3 RIGHT, 3 RIGHT, 1 LEFT, 0 DOWN, 0 RIGHT
</failure>
        </testcase>
        <testcase name="4-dice-02" classname="naive.small" time="0.172">
            <failure message="illegal-roll: roll 1 (0 RIGHT): die 0 at (3,1) would roll off the board" type="illegal-roll">roll 1 (0 RIGHT): die 0 at (3,1) would roll off the board
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0    2 NORTH       3 TOP          .            .
y=1    1 WEST          .            .       [@0 BOTTOM]
y=2       .            .            .            .
y=3       .            .            .            .
A shortest solution (5 rolls): 0 LEFT, 0 LEFT, 1 DOWN, 1 RIGHT, 2 DOWN
</failure>
        </testcase>
        <testcase name="4-dice-03" classname="naive.small" time="0.085">
            <failure message="illegal-roll: roll 1 (0 DOWN): die 0 cannot roll to (0,1): that cell is taken by die 1" type="illegal-roll">roll 1 (0 DOWN): die 0 cannot roll to (0,1): that cell is taken by die 1
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0  [@0 NORTH]        .            .            .
y=1    [1 TOP]         .         2 EAST          .
y=2       .            .          3 TOP          .
y=3       .            .            .            .
A shortest solution (7 rolls): 0 RIGHT, 0 DOWN, 3 DOWN, 3 LEFT, 3 UP, 2 UP,
2 LEFT
</failure>
        </testcase>
        <testcase name="4-dice-04" classname="naive.small" time="0.143">
            <failure message="illegal-roll: roll 2 (1 DOWN): die 1 at (3,2) is outside Rossi&apos;s group: he stands on die 0 and can reach only die 0, walking over dice that touch along an edge" type="illegal-roll">roll 2 (1 DOWN): die 1 at (3,2) is outside Rossi&apos;s group: he stands on die 0
and can reach only die 0, walking over dice that touch along an edge
The board before roll 2:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1   [@0 TOP]         .            .            .
y=2       .            .          3 TOP       1 NORTH
y=3       .         2 WEST          .            .
The answer: 0 DOWN, 1 DOWN
A shortest solution (7 rolls): 0 RIGHT, 0 DOWN, 0 LEFT, 0 DOWN, 0 RIGHT,
2 RIGHT, 1 DOWN
</failure>
        </testcase>
        <testcase name="4-dice-05" classname="naive.small" time="0.143">
            <failure message="illegal-roll: roll 2 (1 UP): die 1 at (1,0) would roll off the board" type="illegal-roll">roll 2 (1 UP): die 1 at (1,0) would roll off the board
The board before roll 2:
         x=0          x=1          x=2          x=3
y=0       .        [1 SOUTH]        .            .
y=1       .         [3 TOP]         .            .
y=2       .        [@0 TOP]         .            .
y=3     2 TOP          .            .            .
The answer: 0 LEFT, 1 UP
A shortest solution (8 rolls): 0 LEFT, 1 RIGHT, 1 RIGHT, 1 DOWN, 1 LEFT,
1 DOWN, 1 DOWN, 1 LEFT
</failure>
        </testcase>
        <testcase name="4-dice-06" classname="naive.small" time="0.168">
            <failure message="illegal-roll: roll 2 (1 RIGHT): die 1 at (0,1) is outside Rossi&apos;s group: he stands on die 0 and can reach only die 0, walking over dice that touch along an edge" type="illegal-roll">roll 2 (1 RIGHT): die 1 at (0,1) is outside Rossi&apos;s group: he stands on die 0
and can reach only die 0, walking over dice that touch along an edge
The board before roll 2:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1   1 BOTTOM       2 TOP          .        [@0 TOP]
y=2       .            .          3 TOP          .
y=3       .            .            .            .
The answer: 0 DOWN, 1 RIGHT
A shortest solution (8 rolls): 0 LEFT, 0 DOWN, 1 DOWN, 1 RIGHT, 1 DOWN,
1 LEFT, 1 UP, 1 RIGHT
</failure>
        </testcase>
        <testcase name="4-dice-07" classname="naive.small" time="0.136">
            <failure message="illegal-roll: roll 2 (2 DOWN): die 2 cannot roll to (2,1): that cell is taken by die 1" type="illegal-roll">roll 2 (2 DOWN): die 2 cannot roll to (2,1): that cell is taken by die 1
The board before roll 2:
         x=0          x=1          x=2          x=3
y=0       .        [3 EAST]     [2 NORTH]        .
y=1       .            .         [1 TOP]     [@0 TOP]
y=2       .            .            .            .
y=3       .            .            .            .
The answer: 0 UP, 2 DOWN
A shortest solution (8 rolls): 0 UP, 3 LEFT, 3 DOWN, 3 DOWN, 3 RIGHT, 3 RIGHT,
2 LEFT, 2 DOWN
</failure>
        </testcase>
        <testcase name="4-dice-08" classname="naive.small" time="0.170">
            <failure message="illegal-roll: roll 1 (0 UP): die 0 at (2,0) would roll off the board" type="illegal-roll">roll 1 (0 UP): die 0 at (2,0) would roll off the board
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0       .            .       [@0 SOUTH]        .
y=1       .            .            .            .
y=2       .            .          2 TOP          .
y=3    3 WEST          .            .          1 TOP
A shortest solution (9 rolls): 0 LEFT, 0 LEFT, 0 DOWN, 0 RIGHT, 0 DOWN,
0 DOWN, 3 UP, 3 RIGHT, 0 RIGHT
</failure>
        </testcase>
        <testcase name="4-dice-09" classname="naive.small" time="0.163">
            <failure message="illegal-roll: roll 3 (1 UP): die 1 at (1,2) is outside Rossi&apos;s group: he stands on die 0 and can reach only die 0, walking over dice that touch along an edge" type="illegal-roll">roll 3 (1 UP): die 1 at (1,2) is outside Rossi&apos;s group: he stands on die 0 and
can reach only die 0, walking over dice that touch along an edge
The board before roll 3:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .            .        [@0 TOP]         .
y=2       .         1 SOUTH         .          3 TOP
y=3       .            .         2 EAST          .
The answer: 0 RIGHT, 0 RIGHT, 1 UP
A shortest solution (9 rolls): 0 RIGHT, 1 RIGHT, 1 UP, 0 DOWN, 0 RIGHT,
2 LEFT, 2 LEFT, 2 UP, 2 RIGHT
</failure>
        </testcase>
        <testcase name="4-dice-10" classname="naive.small" time="0.106">
            <failure message="illegal-roll: roll 1 (0 DOWN): die 0 at (1,3) would roll off the board" type="illegal-roll">roll 1 (0 DOWN): die 0 at (1,3) would roll off the board
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0     2 TOP          .            .         1 EAST
y=1    3 EAST          .            .            .
y=2       .            .            .            .
y=3       .       [@0 NORTH]        .            .
A shortest solution (10 rolls): 0 UP, 0 UP, 0 UP, 3 DOWN, 3 RIGHT, 3 UP,
3 RIGHT, 3 UP, 1 DOWN, 1 LEFT
</failure>
        </testcase>
    </testsuite>
</testsuites>
