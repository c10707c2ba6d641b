"""The ASGI layer in front of Django. It does all the waiting, so Django's few threads never do.

It holds streams, long polls and slow clients on the event loop, and calls Django as WSGI in thread
pools, which costs about half the CPU of Django's ASGI handler. Start at `app.py`.
"""
