//===- Registration.h - What a program registers before main --------------===//

#ifndef PTXLOWER_PTXSIM_API_REGISTRATION_H
#define PTXLOWER_PTXSIM_API_REGISTRATION_H

#include "API/Device.h"

namespace ptxsim {

/// By the address of the host's stub, or of the host's shadow of the variable.
Kernel &registeredKernel(const void *Stub);
const Variable &registeredVariable(const void *Shadow);

} // namespace ptxsim

#endif // PTXLOWER_PTXSIM_API_REGISTRATION_H
