// Not translated: the names of modules and packages.
/** The standard library of Python 3.8 to 3.14. */
export const STANDARD_MODULES = new Set(
  `abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii
  bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall
  compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses
  datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp
  fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib
  heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3
  linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt
  multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb
  pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile
  pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets
  select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile
  sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig
  syslog tabnanny tarfile telnetlib tempfile termios textwrap this threading time timeit tkinter token tokenize
  tomllib trace traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv
  warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`.split(
    /\s+/,
  ),
)

/** Modules whose package has another name. */
export const PACKAGE_OF: Readonly<Record<string, string>> = {
  PIL: 'pillow',
  yaml: 'pyyaml',
  cv2: 'opencv',
  bs4: 'beautifulsoup',
  sklearn: 'scikit-learn',
  skimage: 'scikit-image',
  fitz: 'pymupdf',
  Bio: 'biopython',
  dateutil: 'python-dateutil',
  dotenv: 'python-dotenv',
  jwt: 'pyjwt',
  serial: 'pyserial',
  Crypto: 'pycryptodome',
  git: 'gitpython',
  win32com: 'pywin32',
  skbio: 'scikit-bio',
  sksurv: 'scikit-survival',
  googleapiclient: 'google-api-python-client',
  OpenSSL: 'pyopenssl',
  MySQLdb: 'mysqlclient',
  rest_framework: 'djangorestframework',
  speech_recognition: 'speechrecognition',
  win32api: 'pywin32',
  win32con: 'pywin32',
  win32gui: 'pywin32',
  pythoncom: 'pywin32',
  pkg_resources: 'setuptools',
  mpl_toolkits: 'matplotlib',
  ruamel: 'ruamel.yaml',
}

/** Common packages, each with those that install it. */
export const COMES_WITH: Readonly<Record<string, readonly string[]>> = {
  numpy: ['pandas', 'scipy', 'matplotlib', 'scikit-', 'opencv', 'seaborn', 'transformers', 'akshare', 'yfinance'],
  pandas: ['seaborn', 'statsmodels', 'akshare', 'tushare', 'yfinance', 'streamlit', 'scanpy', 'arviz'],
  scipy: ['scikit-learn', 'statsmodels'],
  PIL: ['matplotlib', 'python-pptx', 'torchvision', 'pdf2image', 'reportlab'],
  lxml: ['python-docx', 'python-pptx'],
  dateutil: ['pandas', 'matplotlib', 'boto3'],
  pydantic: ['fastapi', 'fastmcp', 'langchain'],
  starlette: ['fastapi'],
  werkzeug: ['flask'],
  jinja2: ['flask'],
  botocore: ['boto3'],
  bson: ['pymongo'],
  urllib3: ['requests'],
  requests: ['tencentcloud-sdk', 'oss2', 'dashscope', 'akshare', 'tushare', 'yfinance'],
  six: ['python-dateutil', 'volcengine-python-sdk'],
  httpx: ['fastmcp'],
}
