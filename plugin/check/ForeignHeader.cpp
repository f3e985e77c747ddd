// NUMATyping's numatype.hpp, found in place of ours.

#include "ast/NumaTypes.h"
#include "check/Checks.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

namespace numatype {
using namespace clang;

void checkForeignHeader(ASTContext &Context, Diagnostics &Messages) {
  const ClassTemplateDecl *Numa = globalNumaTemplate(Context);
  if (!Numa || isNumaTemplate(*Numa))
    return;
  // Another library's `numa`, in a header of another name, is no mistake.
  const SourceManager &Sources = Context.getSourceManager();
  const SourceLocation Where = Sources.getExpansionLoc(Numa->getLocation());
  const StringRef Header = Sources.getFilename(Where);
  if (llvm::sys::path::filename(Header) == "numatype.hpp")
    Messages.error(Where,
                   "'" + Header +
                       "' is not numatype's own header, and its numa<> would "
                       "place nothing that an object owns; delete it, or take "
                       "NUMATyping's numaLib off the include path");
}

} // namespace numatype
