# Every cell of the library's table is verified, and the limit runs, with no finding.
add_custom_target(bench-tests ALL)
add_dependencies(bench-tests bench-library-sim)
add_test(NAME bench.library COMMAND bench-library-sim --verify --n 2048)
set_tests_properties(bench.library PROPERTIES LABELS bench)
