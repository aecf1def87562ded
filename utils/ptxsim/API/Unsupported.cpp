//===- Unsupported.cpp - Every other function of an API -------------------===//

// The build lists the names from the toolkit's header. A real definition
// replaces these weak ones.

#include "API/Device.h"

#define FUNCTION(NAME)                                                         \
  extern "C" [[gnu::weak]] void NAME() { ptxsim::unsupported(#NAME); }
#include PTXSIM_FUNCTIONS
