"""The ASGI front: it does all the waiting, so that Django's few threads never do.

Django runs as WSGI, which costs about half the CPU of its ASGI handler.
"""
