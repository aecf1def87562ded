include(${CMAKE_CURRENT_LIST_DIR}/ptxlowerTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ptxlowerUse.cmake)
