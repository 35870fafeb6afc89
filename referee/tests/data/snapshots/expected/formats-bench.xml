<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="referee" tests="7" failures="1" errors="0" time="0.062">
    <testsuite name="reference.suite" tests="2" disabled="0" errors="0" failures="0" time="0.027">
        <testcase name="two-dice" classname="reference.suite" time="0.015">
        </testcase>
        <testcase name="start-on-iron" classname="reference.suite" time="0.012">
        </testcase>
    </testsuite>
    <testsuite name="best.suite" tests="2" disabled="0" errors="0" failures="0" time="0.032">
        <testcase name="two-dice" classname="best.suite" time="0.016">
        </testcase>
        <testcase name="start-on-iron" classname="best.suite" time="0.016">
        </testcase>
    </testsuite>
    <testsuite name="naive.suite" tests="2" disabled="0" errors="0" failures="1" time="0.003">
        <testcase name="two-dice" classname="naive.suite" time="0.001">
        </testcase>
        <testcase name="start-on-iron" classname="naive.suite" time="0.002">
            <failure message="illegal-roll: roll 1 (0 RIGHT): die 0 at (1,0) is iron, and iron never moves" type="illegal-roll">roll 1 (0 RIGHT): die 0 at (1,0) is iron, and iron never moves
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0    [1 TOP]     [@0 IRON]        .          2 TOP
y=1       .            .            .            .
y=2       .            .            .            .
y=3       .            .            .            .
A shortest solution (4 rolls): 1 DOWN, 1 RIGHT, 1 RIGHT, 1 UP
The end of stderr:
| thinking
</failure>
        </testcase>
    </testsuite>
    <testsuite name="speed gate" tests="1" disabled="0" errors="0" failures="0" time="0.000">
        <testcase name="best" classname="speed gate">
            <system-out>Speed gate passed, but it cannot tell whether best is more than 10% slower. It seems to take 1.14× the time on suite/start-on-iron. The difference between best and reference is within noise: it takes 0.99× its time (95% interval: 0.64× to 1.53×).</system-out>
        </testcase>
    </testsuite>
</testsuites>
