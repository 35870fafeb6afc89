<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="referee" tests="47" failures="0" errors="0" time="0.143">
    <testsuite name="reference.statement" tests="2" disabled="0" errors="0" failures="0" time="0.007">
        <testcase name="two-dice" classname="reference.statement" time="0.003">
        </testcase>
        <testcase name="start-on-iron" classname="reference.statement" time="0.003">
        </testcase>
    </testsuite>
    <testsuite name="reference.rules" tests="21" disabled="0" errors="0" failures="0" time="0.059">
        <testcase name="right-lifts-west" classname="reference.rules" time="0.004">
        </testcase>
        <testcase name="left-lifts-east" classname="reference.rules" time="0.003">
        </testcase>
        <testcase name="down-lifts-north" classname="reference.rules" time="0.003">
        </testcase>
        <testcase name="up-lifts-south" classname="reference.rules" time="0.003">
        </testcase>
        <testcase name="bottom-needs-two" classname="reference.rules" time="0.003">
        </testcase>
        <testcase name="side-six-stays-put" classname="reference.rules" time="0.003">
        </testcase>
        <testcase name="far-die-too-far" classname="reference.rules" time="0.003">
        </testcase>
        <testcase name="rossi-follows-roll" classname="reference.rules" time="0.002">
        </testcase>
        <testcase name="iron-never-moves" classname="reference.rules" time="0.003">
        </testcase>
        <testcase name="walk-over-iron" classname="reference.rules" time="0.003">
        </testcase>
        <testcase name="no-diagonal-walk" classname="reference.rules" time="0.003">
        </testcase>
        <testcase name="no-diagonal-group" classname="reference.rules" time="0.003">
        </testcase>
        <testcase name="end-as-one-group" classname="reference.rules" time="0.003">
        </testcase>
        <testcase name="iron-joins-group" classname="reference.rules" time="0.002">
        </testcase>
        <testcase name="rows-do-not-wrap" classname="reference.rules" time="0.002">
        </testcase>
        <testcase name="stay-on-the-board" classname="reference.rules" time="0.002">
        </testcase>
        <testcase name="taken-cell-blocks" classname="reference.rules" time="0.002">
        </testcase>
        <testcase name="walk-to-neighbour" classname="reference.rules" time="0.002">
        </testcase>
        <testcase name="group-limits-rolls" classname="reference.rules" time="0.002">
        </testcase>
        <testcase name="already-solved" classname="reference.rules" time="0.003">
        </testcase>
        <testcase name="two-digit-id" classname="reference.rules" time="0.003">
        </testcase>
    </testsuite>
    <testsuite name="reference (2).statement" tests="2" disabled="0" errors="0" failures="0" time="0.009">
        <testcase name="two-dice" classname="reference (2).statement" time="0.003">
        </testcase>
        <testcase name="start-on-iron" classname="reference (2).statement" time="0.006">
        </testcase>
    </testsuite>
    <testsuite name="reference (2).rules" tests="21" disabled="0" errors="0" failures="0" time="0.069">
        <testcase name="right-lifts-west" classname="reference (2).rules" time="0.006">
        </testcase>
        <testcase name="left-lifts-east" classname="reference (2).rules" time="0.002">
        </testcase>
        <testcase name="down-lifts-north" classname="reference (2).rules" time="0.002">
        </testcase>
        <testcase name="up-lifts-south" classname="reference (2).rules" time="0.003">
        </testcase>
        <testcase name="bottom-needs-two" classname="reference (2).rules" time="0.003">
        </testcase>
        <testcase name="side-six-stays-put" classname="reference (2).rules" time="0.003">
        </testcase>
        <testcase name="far-die-too-far" classname="reference (2).rules" time="0.003">
        </testcase>
        <testcase name="rossi-follows-roll" classname="reference (2).rules" time="0.002">
        </testcase>
        <testcase name="iron-never-moves" classname="reference (2).rules" time="0.003">
        </testcase>
        <testcase name="walk-over-iron" classname="reference (2).rules" time="0.003">
        </testcase>
        <testcase name="no-diagonal-walk" classname="reference (2).rules" time="0.003">
        </testcase>
        <testcase name="no-diagonal-group" classname="reference (2).rules" time="0.003">
        </testcase>
        <testcase name="end-as-one-group" classname="reference (2).rules" time="0.003">
        </testcase>
        <testcase name="iron-joins-group" classname="reference (2).rules" time="0.002">
        </testcase>
        <testcase name="rows-do-not-wrap" classname="reference (2).rules" time="0.002">
        </testcase>
        <testcase name="stay-on-the-board" classname="reference (2).rules" time="0.002">
        </testcase>
        <testcase name="taken-cell-blocks" classname="reference (2).rules" time="0.002">
        </testcase>
        <testcase name="walk-to-neighbour" classname="reference (2).rules" time="0.002">
        </testcase>
        <testcase name="group-limits-rolls" classname="reference (2).rules" time="0.005">
        </testcase>
        <testcase name="already-solved" classname="reference (2).rules" time="0.007">
        </testcase>
        <testcase name="two-digit-id" classname="reference (2).rules" time="0.003">
        </testcase>
    </testsuite>
    <testsuite name="speed gate" tests="1" disabled="0" errors="0" failures="0" time="0.000">
        <testcase name="reference (2)" classname="speed gate">
            <system-out>Speed gate passed, but it cannot tell whether reference (2) is more than 10% slower. The difference between reference (2) and reference is within noise: it takes 1.10× its time (95% interval: 0.88× to 1.36×).</system-out>
        </testcase>
    </testsuite>
</testsuites>
