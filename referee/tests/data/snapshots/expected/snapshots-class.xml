<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="referee" tests="30" failures="21" errors="0" time="2.108">
    <testsuite name="does-not-compile.final" tests="4" disabled="0" errors="0" failures="4" time="0.000">
        <testcase name="north" classname="does-not-compile.final">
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
        <testcase name="bottom" classname="does-not-compile.final">
            <failure message="build-error: the build failed: gcc exited with code 1" type="build-error">the build failed: gcc exited with code 1
</failure>
        </testcase>
        <testcase name="iron" classname="does-not-compile.final">
            <failure message="build-error: the build failed: gcc exited with code 1" type="build-error">the build failed: gcc exited with code 1
</failure>
        </testcase>
        <testcase name="walk" classname="does-not-compile.final">
            <failure message="build-error: the build failed: gcc exited with code 1" type="build-error">the build failed: gcc exited with code 1
</failure>
        </testcase>
    </testsuite>
    <testsuite name="does-not-compile.warm-up" tests="2" disabled="0" errors="0" failures="2" time="0.000">
        <testcase name="one-roll" classname="does-not-compile.warm-up">
            <failure message="build-error: the build failed: gcc exited with code 1" type="build-error">the build failed: gcc exited with code 1
</failure>
        </testcase>
        <testcase name="far-die" classname="does-not-compile.warm-up">
            <failure message="build-error: the build failed: gcc exited with code 1" type="build-error">the build failed: gcc exited with code 1
</failure>
        </testcase>
    </testsuite>
    <testsuite name="essay.final" tests="4" disabled="0" errors="0" failures="4" time="0.000">
        <testcase name="north" classname="essay.final">
            <failure message="build-error: no source in a known language, zip or Linux executable among: essay.txt" type="build-error">no source in a known language, zip or Linux executable among: essay.txt
</failure>
        </testcase>
        <testcase name="bottom" classname="essay.final">
            <failure message="build-error: no source in a known language, zip or Linux executable among: essay.txt" type="build-error">no source in a known language, zip or Linux executable among: essay.txt
</failure>
        </testcase>
        <testcase name="iron" classname="essay.final">
            <failure message="build-error: no source in a known language, zip or Linux executable among: essay.txt" type="build-error">no source in a known language, zip or Linux executable among: essay.txt
</failure>
        </testcase>
        <testcase name="walk" classname="essay.final">
            <failure message="build-error: no source in a known language, zip or Linux executable among: essay.txt" type="build-error">no source in a known language, zip or Linux executable among: essay.txt
</failure>
        </testcase>
    </testsuite>
    <testsuite name="essay.warm-up" tests="2" disabled="0" errors="0" failures="2" time="0.000">
        <testcase name="one-roll" classname="essay.warm-up">
            <failure message="build-error: no source in a known language, zip or Linux executable among: essay.txt" type="build-error">no source in a known language, zip or Linux executable among: essay.txt
</failure>
        </testcase>
        <testcase name="far-die" classname="essay.warm-up">
            <failure message="build-error: no source in a known language, zip or Linux executable among: essay.txt" type="build-error">no source in a known language, zip or Linux executable among: essay.txt
</failure>
        </testcase>
    </testsuite>
    <testsuite name="naïve (forgets Rossi).final" tests="4" disabled="0" errors="0" failures="2" time="0.804">
        <testcase name="north" classname="naïve (forgets Rossi).final" time="0.183">
        </testcase>
        <testcase name="bottom" classname="naïve (forgets Rossi).final" time="0.177">
        </testcase>
        <testcase name="iron" classname="naïve (forgets Rossi).final" time="0.219">
            <failure message="unsolved: the answer is empty, but the dice form 2 groups instead of one: [0, 1], [2]" type="unsolved">the answer is empty, but the dice form 2 groups instead of one: [0, 1], [2]
The board at the start:
         x=0          x=1          x=2          x=3
y=0    [1 TOP]     [@0 IRON]        .          2 TOP
y=1       .            .            .            .
y=2       .            .            .            .
y=3       .            .            .            .
A shortest solution (4 rolls): 1 DOWN, 1 RIGHT, 1 RIGHT, 1 UP
</failure>
        </testcase>
        <testcase name="walk" classname="naïve (forgets Rossi).final" time="0.225">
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
    </testsuite>
    <testsuite name="naïve (forgets Rossi).warm-up" tests="2" disabled="0" errors="0" failures="1" time="0.437">
        <testcase name="one-roll" classname="naïve (forgets Rossi).warm-up" time="0.221">
        </testcase>
        <testcase name="far-die" classname="naïve (forgets Rossi).warm-up" time="0.215">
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
    </testsuite>
    <testsuite name="right.final" tests="4" disabled="0" errors="0" failures="0" time="0.033">
        <testcase name="north" classname="right.final" time="0.008">
        </testcase>
        <testcase name="bottom" classname="right.final" time="0.008">
        </testcase>
        <testcase name="iron" classname="right.final" time="0.009">
        </testcase>
        <testcase name="walk" classname="right.final" time="0.008">
        </testcase>
    </testsuite>
    <testsuite name="right.warm-up" tests="2" disabled="0" errors="0" failures="0" time="0.015">
        <testcase name="one-roll" classname="right.warm-up" time="0.008">
        </testcase>
        <testcase name="far-die" classname="right.warm-up" time="0.008">
        </testcase>
    </testsuite>
    <testsuite name="roundabout.final" tests="4" disabled="0" errors="0" failures="4" time="0.514">
        <testcase name="north" classname="roundabout.final" time="0.103">
            <failure message="unsolved: the answer is empty, but the six is not on top of die 0 (NORTH), and the dice form 2 groups instead of one: [0], [1]" type="unsolved">the answer is empty, but the six is not on top of die 0 (NORTH), and the dice
form 2 groups instead of one: [0], [1]
The board at the start:
         x=0          x=1          x=2          x=3
y=0  [@0 NORTH]        .            .            .
y=1       .            .            .            .
y=2     1 TOP          .            .            .
y=3       .            .            .            .
A shortest solution (1 roll): 0 DOWN
</failure>
        </testcase>
        <testcase name="bottom" classname="roundabout.final" time="0.121">
            <failure message="unsolved: the answer is empty, but the six is not on top of die 0 (BOTTOM), and the dice form 2 groups instead of one: [0], [1]" type="unsolved">the answer is empty, but the six is not on top of die 0 (BOTTOM), and the dice
form 2 groups instead of one: [0], [1]
The board at the start:
         x=0          x=1          x=2          x=3
y=0       .            .            .            .
y=1       .            .            .            .
y=2       .            .            .            .
y=3  [@0 BOTTOM]       .            .          1 TOP
A shortest solution (2 rolls): 0 RIGHT, 0 RIGHT
</failure>
        </testcase>
        <testcase name="iron" classname="roundabout.final" time="0.155">
            <failure message="unsolved: the answer is empty, but the dice form 2 groups instead of one: [0, 1], [2]" type="unsolved">the answer is empty, but the dice form 2 groups instead of one: [0, 1], [2]
The board at the start:
         x=0          x=1          x=2          x=3
y=0    [1 TOP]     [@0 IRON]        .          2 TOP
y=1       .            .            .            .
y=2       .            .            .            .
y=3       .            .            .            .
A shortest solution (4 rolls): 1 DOWN, 1 RIGHT, 1 RIGHT, 1 UP
</failure>
        </testcase>
        <testcase name="walk" classname="roundabout.final" time="0.134">
            <failure message="unsolved: the answer is empty, but the six is not on top of die 1 (NORTH)" type="unsolved">the answer is empty, but the six is not on top of die 1 (NORTH)
The board at the start:
         x=0          x=1          x=2          x=3
y=0       .            .            .        [1 NORTH]
y=1       .            .            .        [@0 TOP]
y=2       .            .            .            .
y=3       .            .            .            .
A shortest solution (2 rolls): 1 LEFT, 1 DOWN
</failure>
        </testcase>
    </testsuite>
    <testsuite name="roundabout.warm-up" tests="2" disabled="0" errors="0" failures="2" time="0.306">
        <testcase name="one-roll" classname="roundabout.warm-up" time="0.140">
            <failure message="not-shortest: solved in 3 rolls, but the optimum is 1: after roll 1 (0 DOWN) no shortest solution was left" type="not-shortest">solved in 3 rolls, but the optimum is 1: after roll 1 (0 DOWN) no shortest
solution was left
The board before roll 1:
         x=0          x=1          x=2          x=3
y=0   [@0 WEST]        .          1 TOP          .
y=1       .            .            .            .
y=2       .            .            .            .
y=3       .            .            .            .
The answer: 0 DOWN, 0 UP, 0 RIGHT
A shortest solution (1 roll): 0 RIGHT
</failure>
        </testcase>
        <testcase name="far-die" classname="roundabout.warm-up" time="0.166">
            <failure message="unsolved: the answer is empty, but the six is not on top of die 1 (EAST), and the dice form 2 groups instead of one: [0], [1]" type="unsolved">the answer is empty, but the six is not on top of die 1 (EAST), and the dice
form 2 groups instead of one: [0], [1]
The board at the start:
         x=0          x=1          x=2          x=3
y=0   [@0 TOP]         .         1 EAST          .
y=1       .            .            .            .
y=2       .            .            .            .
y=3       .            .            .            .
A shortest solution (5 rolls): 0 DOWN, 0 RIGHT, 0 UP, 1 DOWN, 1 LEFT
</failure>
        </testcase>
    </testsuite>
</testsuites>
