# The plugin links no library: the compiler that loads it provides Clang and LLVM.
add_library(numatype_plugin MODULE)

# Clang's headers take far longer to compile than our code, so each group parses them once.
function(numatype_plugin_group group)
  target_sources(numatype_plugin PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${group})
endfunction()

numatype_plugin_group(ast
  Diagnostics.cpp Options.cpp ast/Elements.cpp ast/Handles.cpp ast/Lambdas.cpp ast/Layout.cpp
  ast/NumaTypes.cpp ast/Operands.cpp ast/OwnerArgument.cpp ast/Relocation.cpp ast/SelfPointers.cpp
  ast/Signatures.cpp ast/StdBuffers.cpp ast/Traversal.cpp ast/Unit.cpp)
numatype_plugin_group(flow
  flow/AccessPath.cpp flow/Changes.cpp flow/ControlFlow.cpp flow/Flows.cpp flow/Handoffs.cpp
  flow/Liveness.cpp flow/MayAllocate.cpp flow/MayFree.cpp flow/Paths.cpp flow/PathsAtCalls.cpp
  flow/Scopes.cpp flow/Sources.cpp flow/StdModel.cpp flow/Summary.cpp flow/Transfers.cpp
  flow/Variables.cpp own/ElementValues.cpp own/Locals.cpp own/NewValues.cpp own/Owner.cpp
  own/Plan.cpp own/Results.cpp own/Rule.cpp)
numatype_plugin_group(check
  retype/Closure.cpp retype/PlacedTypes.cpp retype/Retype.cpp check/Report.cpp check/AssertNode.cpp
  check/CrossNodeStore.cpp check/EmbeddedTrivial.cpp check/ForeignHeader.cpp
  check/MovedInMemory.cpp check/VirtualBaseArguments.cpp)
numatype_plugin_group(mark
  mark/Coverage.cpp mark/FunctionLabels.cpp mark/MarkBuilder.cpp mark/MarkUnit.cpp
  mark/RehomeLabels.cpp mark/RehomeTable.cpp mark/TrackedObjects.cpp)
numatype_plugin_group(lower
  lower/Accesses.cpp
  lower/Announcements.cpp lower/AttachChains.cpp lower/Badges.cpp lower/Calls.cpp lower/Chain.cpp
  lower/CoverageCheck.cpp lower/DirectNew.cpp lower/EarlyReads.cpp lower/FirstAsked.cpp
  lower/Guards.cpp lower/Handover.cpp lower/Labels.cpp lower/Loans.cpp lower/LowerChains.cpp
  lower/MarkedOwners.cpp lower/Reach.cpp lower/Receivers.cpp lower/Recursion.cpp lower/Regions.cpp
  lower/Rehome.cpp lower/Relays.cpp lower/Rename.cpp lower/Runtime.cpp lower/Simplify.cpp
  lower/Gates.cpp lower/Markers.cpp lower/StringRoom.cpp
  lower/Link.cpp lower/QuickPaths.cpp lower/Quiet.cpp lower/StartUp.cpp
  lower/Tracking.cpp)
numatype_plugin_group(frontend
  audit/AuditCalls.cpp audit/MemberTables.cpp audit/StdRows.cpp audit/TableWriter.cpp
  audit/UnitTables.cpp)
numatype_plugin_group(pipeline
  lower/BadgedCalls.cpp lower/EmitTables.cpp lower/InlineAllocation.cpp lower/Pipeline.cpp)
numatype_plugin_group(frontend DeferredConsumer.cpp Plugin.cpp)

set_target_properties(numatype_plugin PROPERTIES
  OUTPUT_NAME numatype
  PREFIX ""
  CXX_STANDARD 17
  VISIBILITY_INLINES_HIDDEN ON
  UNITY_BUILD ON
  UNITY_BUILD_MODE GROUP)

target_include_directories(numatype_plugin PRIVATE . ../runtime/include)
target_include_directories(numatype_plugin SYSTEM PRIVATE ${CLANG_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
target_compile_options(numatype_plugin PRIVATE -fno-exceptions -fno-rtti)
# Some of Clang's classes have members that exist only with assertions.
if(LLVM_ENABLE_ASSERTIONS)
  target_compile_options(numatype_plugin PRIVATE -UNDEBUG)
else()
  target_compile_definitions(numatype_plugin PRIVATE NDEBUG)
endif()
