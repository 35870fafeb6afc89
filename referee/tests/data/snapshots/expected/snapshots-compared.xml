<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="referee" tests="20" failures="12" errors="0" time="0.879">
    <testsuite name="reference.statement" tests="2" disabled="0" errors="0" failures="0" time="0.015">
        <testcase name="two-dice" classname="reference.statement" time="0.006">
        </testcase>
        <testcase name="start-on-iron" classname="reference.statement" time="0.009">
        </testcase>
    </testsuite>
    <testsuite name="reference.rules" tests="3" disabled="0" errors="0" failures="0" time="0.015">
        <testcase name="iron-never-moves" classname="reference.rules" time="0.005">
        </testcase>
        <testcase name="walk-over-iron" classname="reference.rules" time="0.005">
        </testcase>
        <testcase name="iron-joins-group" classname="reference.rules" time="0.005">
        </testcase>
    </testsuite>
    <testsuite name="./lazy.statement" tests="2" disabled="1" errors="0" failures="1" time="0.006">
        <testcase name="two-dice" classname="./lazy.statement" time="0.001">
            <failure message="crash: exited with code 3" type="crash">exited with code 3
The board at the start:
         x=0          x=1          x=2          x=3
y=0   [@0 WEST]        .          1 TOP          .
y=1       .            .            .            .
y=2       .            .            .            .
y=3       .            .            .            .
A shortest solution (1 roll): 0 RIGHT
The end of stderr:
| oops
</failure>
        </testcase>
        <testcase name="start-on-iron" classname="./lazy.statement" time="0.005">
            <skipped message="known failure: crash: exited with code 3" type="crash">exited with code 3
The board at the start:
         x=0          x=1          x=2          x=3
y=0    [1 TOP]     [@0 IRON]        .          2 TOP
y=1       .            .            .            .
y=2       .            .            .            .
y=3       .            .            .            .
A shortest solution (4 rolls): 1 DOWN, 1 RIGHT, 1 RIGHT, 1 UP
The end of stderr:
| oops
</skipped>
        </testcase>
    </testsuite>
    <testsuite name="./lazy.rules" tests="3" disabled="0" errors="0" failures="3" time="0.012">
        <testcase name="iron-never-moves" classname="./lazy.rules" time="0.002">
            <failure message="crash: exited with code 3" type="crash">exited with code 3
The board at the start:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .            .            .            .
y=2       .        [1 IRON]         .            .
y=3       .        [2 SOUTH]    [@0 TOP]         .
A shortest solution (5 rolls): 0 RIGHT, 0 UP, 0 LEFT, 2 LEFT, 2 UP
The end of stderr:
| oops
</failure>
        </testcase>
        <testcase name="walk-over-iron" classname="./lazy.rules" time="0.004">
            <failure message="crash: exited with code 3" type="crash">exited with code 3
The board at the start:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .            .         1 IRON          .
y=2       .       [@0 SOUTH]        .         2 SOUTH
y=3       .            .            .            .
A shortest solution (4 rolls): 0 RIGHT, 2 UP, 0 LEFT, 0 UP
The end of stderr:
| oops
</failure>
        </testcase>
        <testcase name="iron-joins-group" classname="./lazy.rules" time="0.006">
            <failure message="crash: exited with code 3" type="crash">exited with code 3
The board at the start:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .         2 IRON        1 TOP          .
y=2   [@0 TOP]         .            .            .
y=3       .            .            .            .
A shortest solution (3 rolls): 0 DOWN, 0 RIGHT, 0 UP
The end of stderr:
| oops
</failure>
        </testcase>
    </testsuite>
    <testsuite name="naive.statement" tests="2" disabled="1" errors="0" failures="0" time="0.315">
        <testcase name="two-dice" classname="naive.statement" time="0.142">
        </testcase>
        <testcase name="start-on-iron" classname="naive.statement" time="0.174">
            <skipped message="known failure: unsolved: the answer is empty, but the dice form 2 groups instead of one: [0, 1], [2]" type="unsolved">the answer is empty, but the dice form 2 groups instead of one: [0, 1], [2]
The board at the start:
         x=0          x=1          x=2          x=3
y=0    [1 TOP]     [@0 IRON]        .          2 TOP
y=1       .            .            .            .
y=2       .            .            .            .
y=3       .            .            .            .
A shortest solution (4 rolls): 1 DOWN, 1 RIGHT, 1 RIGHT, 1 UP
</skipped>
        </testcase>
    </testsuite>
    <testsuite name="naive.rules" tests="3" disabled="0" errors="0" failures="3" time="0.515">
        <testcase name="iron-never-moves" classname="naive.rules" time="0.163">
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
        <testcase name="walk-over-iron" classname="naive.rules" time="0.201">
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
        <testcase name="iron-joins-group" classname="naive.rules" time="0.151">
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
    </testsuite>
    <testsuite name="does-not-compile.c.statement" tests="2" disabled="0" errors="0" failures="2" time="0.000">
        <testcase name="two-dice" classname="does-not-compile.c.statement">
            <failure message="build-error: the build failed: gcc exited with code 1" type="build-error">the build failed: gcc exited with code 1
| ./does-not-compile.c: In function ‘main’:
| ./does-not-compile.c:5:20: error: expected ‘;’ before ‘}’ token
|     5 |     puts(&quot;0 RIGHT&quot;)
|       |                    ^
|       |                    ;
|     6 | }
|       | ~
</failure>
        </testcase>
        <testcase name="start-on-iron" classname="does-not-compile.c.statement">
            <failure message="build-error: the build failed: gcc exited with code 1" type="build-error">the build failed: gcc exited with code 1
</failure>
        </testcase>
    </testsuite>
    <testsuite name="does-not-compile.c.rules" tests="3" disabled="0" errors="0" failures="3" time="0.000">
        <testcase name="iron-never-moves" classname="does-not-compile.c.rules">
            <failure message="build-error: the build failed: gcc exited with code 1" type="build-error">the build failed: gcc exited with code 1
</failure>
        </testcase>
        <testcase name="walk-over-iron" classname="does-not-compile.c.rules">
            <failure message="build-error: the build failed: gcc exited with code 1" type="build-error">the build failed: gcc exited with code 1
</failure>
        </testcase>
        <testcase name="iron-joins-group" classname="does-not-compile.c.rules">
            <failure message="build-error: the build failed: gcc exited with code 1" type="build-error">the build failed: gcc exited with code 1
</failure>
        </testcase>
    </testsuite>
</testsuites>
