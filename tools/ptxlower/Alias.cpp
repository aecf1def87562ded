//===- Alias.cpp - Another name of the program, where links are lacking ---===//

// A wheel cannot hold a symbolic link. This starts the ptxlower-nvcc beside it,
// which tells by the name in Argv[0] what it is to do.

#include <cstdio>
#include <filesystem>
#include <unistd.h>

int main(int, char **Argv) {
  std::error_code Failure;
  std::filesystem::path Program =
      std::filesystem::read_symlink("/proc/self/exe", Failure)
          .replace_filename("ptxlower-nvcc");
  execv(Program.c_str(), Argv);
  std::perror(Program.c_str());
  return 1;
}
