numatype_add_user_test(install.examples examples.sh LABELS guest)
numatype_add_user_test(install.missing-dependency missing-dependency.sh)
numatype_add_user_test(install.fetch-content subproject.sh fetch prebuilt LABELS full)
numatype_add_user_test(install.add-subdirectory subproject.sh subdirectory built LABELS full)
numatype_add_user_test(install.conda conda.sh LABELS full)

foreach(way moved-prefix makefile debian-package)
  numatype_add_user_test(install.${way} ${way}.sh ${PROJECT_BINARY_DIR})
  # Each install writes a manifest into the build folder.
  set_tests_properties(install.${way} PROPERTIES RESOURCE_LOCK install_manifest)
endforeach()
