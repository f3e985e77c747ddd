# numatype profile, on programs whose strays and sharing are known, and NUMATYPE_POLICY.

numatype_add_user_test(profile.strays run.sh strays)
numatype_add_user_test(profile.traffic run.sh traffic -fplugin-arg-numatype-profile)
numatype_add_user_test(profile.spread run.sh spread -fplugin-arg-numatype-profile)
numatype_add_user_test(profile.arguments arguments.sh)
numatype_add_user_test(profile.guest guest.sh LABELS guest)

numatype_add_user_test(profile.strays.O0 run.sh strays -O0 LABELS full)
numatype_add_user_test(profile.traffic.O0 run.sh traffic -fplugin-arg-numatype-profile -O0
  LABELS full)
