# tests/answers has the judge compile these. The target is for the linter.
add_library(level-answers OBJECT EXCLUDE_FROM_ALL registers.cu three_passes.cu)
target_include_directories(level-answers PRIVATE "${PROJECT_SOURCE_DIR}/chapters/C-capstone")
