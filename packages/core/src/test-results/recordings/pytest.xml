<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="1" failures="3" skipped="2" tests="9" time="0.225" timestamp="2026-12-25T20:40:26.761710+00:00" hostname="vm"><testcase classname="tests.test_cart" name="test_adds" time="0.002" /><testcase classname="tests.test_cart" name="test_discount" time="0.001"><failure message="assert 1 == 2">&gt;   def test_discount(): assert 1 == 2
                         ^^^^^^^^^^^^^
E   assert 1 == 2

tests/test_cart.py:3: AssertionError</failure></testcase><testcase classname="tests.test_cart.TestEmpty" name="test_free" time="0.001"><failure message="ValueError: not - free">self = &lt;test_cart.TestEmpty object at 0x7f1990273a10&gt;

&gt;   def test_free(self): raise ValueError("not - free")
                         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
E   ValueError: not - free

tests/test_cart.py:5: ValueError</failure></testcase><testcase classname="tests.test_cart" name="test_label[a - b]" time="0.002"><failure message="AssertionError: assert 'a - b' == 'c'&#10;  &#10;  #x1B[0m#x1B[91m- c#x1B[39;49;00m#x1B[90m#x1B[39;49;00m&#10;  #x1B[92m+ a - b#x1B[39;49;00m#x1B[90m#x1B[39;49;00m">text = 'a - b'

    @pytest.mark.parametrize("text", ["a - b", "c"])
&gt;   def test_label(text): assert text == "c"
                          ^^^^^^^^^^^^^^^^^^
E   AssertionError: assert 'a - b' == 'c'
E     
E     #x1B[0m#x1B[91m- c#x1B[39;49;00m#x1B[90m#x1B[39;49;00m
E     #x1B[92m+ a - b#x1B[39;49;00m#x1B[90m#x1B[39;49;00m

tests/test_cart.py:7: AssertionError</failure></testcase><testcase classname="tests.test_cart" name="test_label[c]" time="0.006" /><testcase classname="tests.test_cart" name="test_reads" time="0.000"><error message="failed on setup with &quot;RuntimeError: no db&quot;">@pytest.fixture
&gt;   def db(): raise RuntimeError("no db")
              ^^^^^^^^^^^^^^^^^^^^^^^^^^^
E   RuntimeError: no db

tests/test_cart.py:9: RuntimeError</error></testcase><testcase classname="tests.test_cart" name="test_ships" time="0.000"><skipped type="pytest.skip" message="unconditional skip">/srv/shop/tests/test_cart.py:11: unconditional skip</skipped></testcase><testcase classname="tests.test_cart" name="test_refunds" time="0.000"><skipped type="pytest.xfail" message="" /></testcase><testcase classname="tests.test_cart" name="test_lucky" time="0.000" /></testsuite></testsuites>