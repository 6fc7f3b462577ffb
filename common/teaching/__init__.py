"""Tools for instructors: student copies, grading, and an autograder for Gradescope."""
