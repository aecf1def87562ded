ptxlower_add_objects(ptxlowerSupport Capture.cpp Files.cpp Process.cpp Recovery.cpp Signals.cpp)
