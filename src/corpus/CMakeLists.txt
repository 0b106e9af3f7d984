cuda_err_stage(corpus USES classify read util)
