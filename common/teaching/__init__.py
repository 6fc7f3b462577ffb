"""Tools for instructors: student copies, grading, and an autograder for Gradescope.

`export`, `grade` and `gradescope` are the commands. All stand on `cli` and `manifest`.

An export chooses its files in `student_copy`, and changes some in `pages` and `stand_ins`.

In a grading, `roster` lists each student's `files`, with `platforms` for a bulk download. For each
exercise, `marking` has `submission` find the answer, `layout` add its headers, `judging` get the
verdict, and `copied` look for a paste. `marks` and `weights` are the data, `parts` is the record
that a grading resumes from, and `results` and `summary` are what instructors and students read.
"""
