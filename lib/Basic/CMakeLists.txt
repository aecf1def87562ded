ptxlower_add_objects(ptxlowerBasic Release.cpp Target.cpp Warnings.cpp)
