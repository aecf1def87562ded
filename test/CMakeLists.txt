find_package(Python3 REQUIRED COMPONENTS Interpreter)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_executable(library-test Library/LibraryTest.cpp)
target_link_libraries(library-test PRIVATE ptxlower::compiler ptxlowerOptions)

add_subdirectory(Execution)
