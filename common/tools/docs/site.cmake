# Builds the site in `site`/html from the Markdown and headers under `root`. `theme` is the path of
# doxygen-awesome.css, or empty. Any warning or broken link is an error.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/pages.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/markdown.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/menu.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/links.cmake")
get_filename_component(settings "${CMAKE_CURRENT_LIST_DIR}/../../../docs/doxygen" ABSOLUTE)
execute_process(COMMAND doxygen --version OUTPUT_VARIABLE doxygen_version)

file(REMOVE_RECURSE "${site}/html" "${site}/pages")
file(MAKE_DIRECTORY "${site}/html")
file(GLOB lessons RELATIVE "${root}" "${root}/chapters/*/README.md")
file(GLOB headers RELATIVE "${root}" "${root}/chapters/*/*.h" "${root}/chapters/*/*.cuh"
     "${root}/common/host/*.h" "${root}/common/device/*.cuh"
     "${root}/solutions/libcompact/include/compact/*.h"
     "${root}/solutions/libcompact/include/compact/*.cuh")

# Staging a page adds what it links to, so the site is all that can be reached from the README.
set(pages README.md ${lessons})
set(staged "")
while(NOT staged STREQUAL pages)
    list(LENGTH staged count)
    list(GET pages ${count} page)
    stage_page("${page}")
    list(APPEND staged "${page}")
endwhile()
file(GLOB manual RELATIVE "${root}" "${root}/docs/*.md")
foreach(page IN LISTS manual)
    if(NOT page IN_LIST pages)
        message(SEND_ERROR "${page}: no page links to it; add it to the README's table of docs")
    endif()
endforeach()
write_menu("${site}/layout.xml")

list(JOIN headers "\" \"" inputs)
set(styles "\"${settings}/site.css\"")
if(theme)
    string(PREPEND styles "\"${theme}\" ")
endif()
file(WRITE "${site}/Doxyfile" "@INCLUDE = \"${settings}/Doxyfile\"
INPUT = \"${site}/pages\" \"${inputs}\"
OUTPUT_DIRECTORY = \"${site}\"
LAYOUT_FILE = \"${site}/layout.xml\"
HTML_EXTRA_STYLESHEET = ${styles}
")
execute_process(COMMAND doxygen "${site}/Doxyfile" WORKING_DIRECTORY "${root}"
                RESULT_VARIABLE status)
if(NOT status EQUAL 0)
    message(FATAL_ERROR "Doxygen failed (${status})")
endif()
check_links("${site}/html")
