<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="referee" tests="4" failures="3" errors="0" time="0.022">
    <testsuite name="essay.suite" tests="2" disabled="0" errors="0" failures="2" time="0.000">
        <testcase name="two-dice" classname="essay.suite">
            <failure message="build-error: no source in a known language, and no Linux executable, among: essay.txt" type="build-error">no source in a known language, and no Linux executable, among: essay.txt
</failure>
        </testcase>
        <testcase name="start-on-iron" classname="essay.suite">
            <failure message="build-error: no source in a known language, and no Linux executable, among: essay.txt" type="build-error">no source in a known language, and no Linux executable, among: essay.txt
</failure>
        </testcase>
    </testsuite>
    <testsuite name="right-once.suite" tests="2" disabled="0" errors="0" failures="1" time="0.022">
        <testcase name="two-dice" classname="right-once.suite" time="0.008">
        </testcase>
        <testcase name="start-on-iron" classname="right-once.suite" time="0.014">
            <failure message="illegal-roll: roll 1 (0 RIGHT): die 0 at (1,0) is iron, and iron never moves" type="illegal-roll">roll 1 (0 RIGHT): die 0 at (1,0) is iron, and iron never moves
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0    [1 TOP]     [@0 IRON]        .          2 TOP
y=1       .            .            .            .
y=2       .            .            .            .
y=3       .            .            .            .
A shortest solution (4 rolls): 1 DOWN, 1 RIGHT, 1 RIGHT, 1 UP
</failure>
        </testcase>
    </testsuite>
</testsuites>
