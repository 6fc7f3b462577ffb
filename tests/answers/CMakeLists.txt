get_property(chapters GLOBAL PROPERTY COURSE_FINISHED)
foreach(chapter IN LISTS chapters)
    course_add_pytest(chapter${chapter}.answers answers.py -k chapter${chapter}:)
endforeach()
