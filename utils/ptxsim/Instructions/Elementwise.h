//===- Elementwise.h - Instructions that compute a value ------------------===//

#ifndef PTXLOWER_PTXSIM_INSTRUCTIONS_ELEMENTWISE_H
#define PTXLOWER_PTXSIM_INSTRUCTIONS_ELEMENTWISE_H

#include "Decoder.h"

namespace ptxsim {

/// Reads a destination and \p Count sources of type \p T, and applies \p
/// Compute to them. Sources that are not there are 0.
template <typename Function>
Action compute(Decoder &D, Type T, unsigned Count, Function Compute) {
  Value Result = D.destination();
  std::array<Value, 4> In;
  for (unsigned I = 0; I < Count; ++I)
    In[I] = D.source(T);
  if constexpr (std::is_invocable_v<Function, uint64_t, uint64_t, uint64_t>)
    return [=](Thread &Self) {
      Self.set(Result,
               Compute(Self.get(In[0]), Self.get(In[1]), Self.get(In[2])));
    };
  else
    return [=](Thread &Self) {
      Self.set(Result, Compute(Self.get(In[0]), Self.get(In[1]),
                               Self.get(In[2]), Self.get(In[3])));
    };
}

/// The same for each element of a packed type. \p Compute gets extended values.
template <typename Function>
Action computeLanes(Decoder &D, Type T, unsigned Count, Function Compute) {
  if (T.Bits > 64)
    D.unknown();
  return compute(D, T, Count, [=](uint64_t A, uint64_t B, uint64_t C) {
    uint64_t Result = 0;
    for (unsigned Shift = 0; Shift < T.Lanes * T.Bits; Shift += T.Bits)
      Result |= T.truncate(Compute(T.extend(A >> Shift), T.extend(B >> Shift),
                                   T.extend(C >> Shift)))
                << Shift;
    return Result;
  });
}

} // namespace ptxsim

#endif // PTXLOWER_PTXSIM_INSTRUCTIONS_ELEMENTWISE_H
