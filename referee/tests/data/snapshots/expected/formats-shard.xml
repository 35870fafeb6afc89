<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="referee" tests="2" failures="0" errors="0" time="0.020">
    <testsuite name="best.suite" tests="1" disabled="0" errors="0" failures="0" time="0.016">
        <testcase name="two-dice" classname="best.suite" time="0.016">
        </testcase>
    </testsuite>
    <testsuite name="naive.suite" tests="1" disabled="0" errors="0" failures="0" time="0.004">
        <testcase name="two-dice" classname="naive.suite" time="0.004">
        </testcase>
    </testsuite>
</testsuites>
