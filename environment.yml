# conda env create -f environment.yml && conda activate model-evaluation && coursetools start
name: model-evaluation
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - click>=8.2
  - filelock>=3.13
  - ipython>=8.18
  - ipywidgets>=8.1.5
  - jinja2>=3.1
  - joblib>=1.4
  - jupyterlab>=4.4
  - latex2mathml>=3.77
  - liac-arff>=2.5
  - matplotlib-base>=3.10
  - mistune>=3.1
  - nbclient>=0.10
  - nbformat>=5.10
  - nbval>=0.11
  - numpy>=2.1
  - pandas>=2.2.3
  - pillow>=10.1
  - psutil>=5.9
  - python-calamine>=0.6
  - requests>=2.33  # an older one, such as Binder's, warns about this chardet
  - scikit-learn>=1.6
  - scipy>=1.16
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - traitlets>=5.14
  - pytest-xdist>=3.6
  - pip
  - pip:
      - chardet>=7.8  # conda-forge's build is older
      - clevercsv>=0.8.2  # conda-forge has no build of these two
      - jupyterlab-deck>=0.2
      - -e .
