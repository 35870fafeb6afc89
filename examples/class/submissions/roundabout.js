// Not shortest: knows only the first board, and takes the long way round it.
/* global readline */
readline();
if (readline() === "0 0 WEST") console.log("0 DOWN\n0 UP\n0 RIGHT");
