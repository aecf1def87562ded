//===- Visits.h - What the walker does with each kind of node -------------===//

#ifndef PTXLOWER_SEMA_VISITS_H
#define PTXLOWER_SEMA_VISITS_H

#include "Builtins/Table.h"

namespace clang {
class ASTContext;
class AtomicExpr;
class BinaryOperator;
class CallExpr;
class CastExpr;
class Decl;
class DeclRefExpr;
class ExplicitCastExpr;
class Expr;
class FunctionDecl;
class Sema;
class Stmt;
class VarDecl;
} // namespace clang

namespace ptxlower {

/// Checks \p Call against its record, and folds its constant operands to
/// literals so that unoptimized IR has them. \p Body encloses the call.
void checkBuiltinCall(clang::Sema &S, const Target &T, const Builtin &B,
                      clang::CallExpr &Call, clang::Stmt &Body);

/// Under -fcuda-short-ptr, rejects a variable that clang would lay out wrongly.
void checkShortPointers(clang::Sema &S, const clang::VarDecl &Variable);

/// Rejects `&s.member` where packing has misaligned that member.
void rejectPackedAtomic(const clang::ASTContext &AST,
                        const clang::Expr &Address);

/// Returns what a const reference to \p Bound binds to: for a member of a
/// packed structure, that is a copy. It lives as long as \p Reference, if one
/// is given.
clang::Expr *bindToAlignedCopy(clang::ASTContext &AST, clang::Expr &Bound,
                               clang::VarDecl *Reference = nullptr);

/// A constant shift by the type's width or more shifts all bits out.
void defineShift(clang::ASTContext &AST, clang::BinaryOperator &Shift);
/// A float becomes a narrow integer by way of a 32-bit one.
void defineNarrowConversion(clang::ASTContext &AST, clang::CastExpr &Cast);
/// Has clang evaluate an initializer again, after those two.
void forgetFoldedValue(clang::VarDecl &Variable);

/// Gives a parameter the __restrict__ of the local variable that replaces it.
void restrictParameters(clang::FunctionDecl &Function);

/// Whether \p D has the annotation \p Marker.
bool hasMarker(const clang::Decl &D, llvm::StringRef Marker);
/// False for the tags and function objects of libraries, which nothing reads.
bool holdsConstData(const clang::VarDecl &Variable);
/// Has a device variable emitted and registered, under nvcc's name.
void exposeToHost(clang::VarDecl &Variable);
/// Takes a variable at file scope, or one of a device function.
void keepInGlobalMemory(clang::VarDecl &Variable);
/// On the host, records the value of a const device variable for its shadow.
void keepValueOnHost(clang::VarDecl &Variable);
/// Has a const __device__ variable emitted, since the host may ask for it.
void noteUseByHost(clang::ASTContext &AST, const clang::DeclRefExpr &Name);

/// These put the markers of Basic/Markers.h in place.
void keepAtomicScope(clang::ASTContext &AST, clang::AtomicExpr &Atomic);
void keepFenceScope(clang::ASTContext &AST, clang::CallExpr &Call);

/// These give an access through a cast the alignment of the new type.
void trustPointerCast(clang::ASTContext &AST, clang::Expr &Dereferenced);
void trustReferenceCast(clang::ASTContext &AST, clang::ExplicitCastExpr &Cast);
/// __builtin_memcpy and its kin take any address, whatever its type was.
void distrustArguments(clang::ASTContext &AST, clang::CallExpr &Call);

} // namespace ptxlower

#endif // PTXLOWER_SEMA_VISITS_H
