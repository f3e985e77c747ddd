// Chooses the classes whose member tables a unit carries.
//
// Any unit has those of the classes that an audit elsewhere could meet without
// seeing them: behind a pointer to a base, or to an incomplete type. One that
// audits also has those of what it audits, and of each derived class in sight,
// which covers a prebuilt library's.

#ifndef NUMATYPE_PLUGIN_AUDIT_UNITTABLES_H
#define NUMATYPE_PLUGIN_AUDIT_UNITTABLES_H

namespace clang {
class CompilerInstance;
} // namespace clang

namespace numatype {

/// It may instantiate templates, so it must run before any body is marked.
void addMemberTables(clang::CompilerInstance &Compiler);

} // namespace numatype

#endif
