"""`bench/run tpch`: the 22 queries of TPC-H, under the options of `numatype run`."""
