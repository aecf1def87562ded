//===- Words.h - A command line, or a part of one -------------------------===//

#ifndef PTXLOWER_BASIC_WORDS_H
#define PTXLOWER_BASIC_WORDS_H

#include <string>
#include <vector>

namespace ptxlower {

using Words = std::vector<std::string>;

} // namespace ptxlower

#endif // PTXLOWER_BASIC_WORDS_H
