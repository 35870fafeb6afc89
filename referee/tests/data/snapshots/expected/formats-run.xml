<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="referee" tests="4" failures="0" errors="0" time="0.055">
    <testsuite name="best.suite" tests="2" disabled="0" errors="0" failures="0" time="0.046">
        <testcase name="two-dice" classname="best.suite" time="0.016">
        </testcase>
        <testcase name="start-on-iron" classname="best.suite" time="0.031">
        </testcase>
    </testsuite>
    <testsuite name="naive.suite" tests="2" disabled="1" errors="0" failures="0" time="0.009">
        <testcase name="two-dice" classname="naive.suite" time="0.004">
        </testcase>
        <testcase name="start-on-iron" classname="naive.suite" time="0.005">
            <skipped message="known failure: illegal-roll: roll 1 (0 RIGHT): die 0 at (1,0) is iron, and iron never moves" type="illegal-roll">roll 1 (0 RIGHT): die 0 at (1,0) is iron, and iron never moves
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0    [1 TOP]     [@0 IRON]        .          2 TOP
y=1       .            .            .            .
y=2       .            .            .            .
y=3       .            .            .            .
A shortest solution (4 rolls): 1 DOWN, 1 RIGHT, 1 RIGHT, 1 UP
The end of stderr:
| thinking
</skipped>
        </testcase>
    </testsuite>
</testsuites>
