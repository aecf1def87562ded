ptxlower_add_objects(ptxlowerBasic Target.cpp Warnings.cpp)
