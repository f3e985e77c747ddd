numatype_add_user_test(generator compare.py --count 40)
