# Other systems than this one. docs/installing.md lists what these show.

numatype_add_user_test(platforms.without-apt without-apt.sh)
numatype_add_user_test(platforms.mimalloc mimalloc.sh 3.1 3.2 3.4 LABELS full)
numatype_add_user_test(platforms.debian-12 debian.sh bookworm examples/run LABELS full)
numatype_add_user_test(platforms.debian-13 debian.sh trixie "examples/run\ntest/run" LABELS full)

set(folder ${CMAKE_CURRENT_BINARY_DIR}/arm)
numatype_add_user_test(platforms.arm.build arm.sh ${folder} 4k build LABELS full)
set_tests_properties(platforms.arm.build PROPERTIES FIXTURES_SETUP arm)

# add_arm_test(<pages> <step> [<flag>...])
function(add_arm_test pages step)
  numatype_add_user_test(platforms.arm.${pages}.${step} arm.sh ${folder} ${pages} ${step} ${ARGN}
    LABELS full guest)
  set_property(TEST platforms.arm.${pages}.${step} APPEND PROPERTY FIXTURES_REQUIRED arm)
endfunction()

add_arm_test(4k cases -O2)
add_arm_test(16k cases -O2 -mbranch-protection=standard)
add_arm_test(4k programs -O0)
add_arm_test(16k programs -O2 -mbranch-protection=standard)
add_arm_test(4k tests)
add_arm_test(16k tests)
set_tests_properties(platforms.arm.4k.tests platforms.arm.16k.tests PROPERTIES RESOURCE_LOCK arm)
