cuda_err_stage(corpus USES util)
