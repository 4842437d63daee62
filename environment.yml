# For conda and Binder. The ranges are those of pyproject.toml.
name: classifier-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13  # Binder needs exactly this form: a range would select an older Python
  - anywidget>=0.9.18
  - beautifulsoup4>=4.13
  - filelock>=3.13
  - ipywidgets>=8.1.5
  - jinja2>=3.1
  - jupyterlab>=4.4
  - lazy-loader>=0.4
  - matplotlib-base>=3.9
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2
  - scikit-learn>=1.6
  - scipy>=1.13
  - threadpoolctl>=3.1
  - pip
  - pip:
      - -e .
variables:
  OMP_NUM_THREADS: "1"  # threads that wait for a busy core stall a small fit
