//===- set_aside.h - Renames the definitions that clang has wrong ---------===//

// restore.h gives the names back.

// These loads may be merged across a store, and the other hints are missing.
#define __ldcg __clang_ldcg
#define __ldcs __clang_ldcs
#define __ldcv __clang_ldcv
#define __stwt __clang_stwt

// Its vector atomics are deleted when their result is unused.
#define atomicAdd __clang_atomicAdd
#define atomicAdd_block __clang_atomicAdd_block
#define atomicAdd_system __clang_atomicAdd_system

// It drops the policy.
#define __nv_associate_access_property __clang_associate_access_property
