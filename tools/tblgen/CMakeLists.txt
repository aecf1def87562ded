add_executable(ptxlower-tblgen Emit.cpp Main.cpp Verify.cpp)
target_link_libraries(ptxlower-tblgen PRIVATE
  ptxlowerOptions LLVMTableGen LLVMCore LLVMSupport)
