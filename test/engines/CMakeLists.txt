# Third-party engines, placed whole. docs/engines.md has the method.

numatype_add_user_test(engines.host run calibration leveldb lua openmp)
numatype_add_user_test(engines.guest run --guest LABELS guest full)

if(TARGET example_sharded_server)
  add_test(NAME engines.example COMMAND example_sharded_server)
  numatype_add_guest_test(NAME engines.example.guest SHAPE 4 TARGETS example_sharded_server
    COMMAND "sharded_server >out && grep -c 'node \\(.\\), physical node \\1' out | grep -x 4")
  set_property(TEST engines.example.guest APPEND PROPERTY LABELS full)
endif()
