# Data that is on several nodes at once, and which node is near. docs/spreading.md has the rules.

foreach(name this-node per-node replicated readers-and-writers striped node-near)
  numatype_add_user_test(spread.${name} program.sh ${name}.cpp ${CMAKE_CURRENT_BINARY_DIR}/${name})
  numatype_rerun_in_guest(spread.${name} ${name})
endforeach()

get_directory_property(fixtures rerun_fixtures)
foreach(shape 2 4 cxl nomem)
  numatype_add_user_test(spread.guest.${shape} guest.sh ${shape} ${CMAKE_CURRENT_BINARY_DIR}
    LABELS guest)
  set_property(TEST spread.guest.${shape} APPEND PROPERTY FIXTURES_REQUIRED ${fixtures})
endforeach()

numatype_add_user_test(spread.tsan tsan.sh)
numatype_add_user_test(spread.other-builds other-builds.sh LABELS full)
